; error: 3:38: `[2 x i8]` has no member 2
define void @f() {
  %x = extractvalue [2 x i8] poison, 2
  ret void
}
