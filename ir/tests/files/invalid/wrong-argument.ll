; error: 3:3: in @f: the argument must be `i32`, not `i64`: `call void %g(i64 1)`
define void @f(ptr %g) {
  call void (i32) %g(i64 1)
  ret void
}
