; error: 3:12: `%out` is not defined
define void @f() {
  br label %out
}
