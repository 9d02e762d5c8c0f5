; error: 3:3: in @f: an atomic value must be a power of two of bytes, not `i24`: `store atomic i24 0, ptr null monotonic, align 4`
define void @f() {
  store atomic i24 0, ptr null monotonic, align 4
  ret void
}
