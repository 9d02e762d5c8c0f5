; error: 3:13: `@g` is not defined
define void @f() {
  call void @g()
  ret void
}
