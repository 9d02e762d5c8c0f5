; error: 3:3: in @f: the operands must be integers, not `float`: `%x = add float 1.000000e+00, 1.000000e+00`
define void @f() {
  %x = add float 1.0, 1.0
  ret void
}
