; error: 3:3: `%x` is defined twice
define void @f(i32 %x) {
  %x = add i32 1, 1
  ret void
}
