; error: 3:3: in @f: the address must be a pointer, not `i64`: `%x = load i32, i64 0`
define void @f() {
  %x = load i32, i64 0
  ret void
}
