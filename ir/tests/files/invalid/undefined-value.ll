; error: 3:11: `%x` is not defined
define i32 @f() {
  ret i32 %x
}
