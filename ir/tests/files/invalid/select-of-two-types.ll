; error: 3:3: in @f: the operands must be `i32`, not `i64`: `%x = select i1 true, i32 1, i64 1`
define void @f() {
  %x = select i1 true, i32 1, i64 1
  ret void
}
