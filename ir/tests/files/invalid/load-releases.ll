; error: 3:3: in @f: a load cannot release: `%x = load atomic i32, ptr null release, align 4`
define void @f() {
  %x = load atomic i32, ptr null release, align 4
  ret void
}
