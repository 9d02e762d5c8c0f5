; error: 3:3: in @f: the operands must be floats, not `i32`: `%x = fcmp oeq i32 1, 1`
define void @f() {
  %x = fcmp oeq i32 1, 1
  ret void
}
