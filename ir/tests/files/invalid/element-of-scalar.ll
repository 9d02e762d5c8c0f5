; error: 3:3: in @f: the first operand must be a vector, not `i32`: `%x = extractelement i32 1, i32 0`
define void @f() {
  %x = extractelement i32 1, i32 0
  ret void
}
