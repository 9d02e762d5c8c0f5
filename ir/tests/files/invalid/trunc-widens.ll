; error: 3:3: in @f: `trunc` cannot turn `i32` into `i64`: `%x = trunc i32 1 to i64`
define void @f() {
  %x = trunc i32 1 to i64
  ret void
}
