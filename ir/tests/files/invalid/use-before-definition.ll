; error: 3:3: in @f: `%x` does not dominate this use: `%x = add i32 %x, 1`
define void @f() {
  %x = add i32 %x, 1
  ret void
}
