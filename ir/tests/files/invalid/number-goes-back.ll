; error: 3:3: `%1` must be numbered 2 or higher
define void @f(i32) {
  %1 = add i32 1, 1
  ret void
}
