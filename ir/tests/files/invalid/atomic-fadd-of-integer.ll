; error: 3:3: in @f: the operand must be a float, not `i32`: `%x = atomicrmw fadd ptr null, i32 1 monotonic`
define void @f() {
  %x = atomicrmw fadd ptr null, i32 1 monotonic
  ret void
}
