; error: 3:3: in @f: the signature takes 1 arguments, not 0: `call void (i32, ...) %g()`
define void @f(ptr %g) {
  call void (i32, ...) %g()
  ret void
}
