; error: 3:24: expected a constant of type `i32`, found `%x`
define void @f(i32 %x) {
  store [1 x i32] [i32 %x], ptr null
  ret void
}
