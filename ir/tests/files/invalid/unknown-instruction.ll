; error: 3:8: expected an instruction, found `frob`
define void @f() {
  %x = frob i32 1
  ret void
}
