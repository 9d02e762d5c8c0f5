; error: 3:3: `%x` names an instruction that gives no value
define void @f() {
  %x = fence seq_cst
  ret void
}
