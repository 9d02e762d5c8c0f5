; error: 2:18: unsupported: `personality` on a function
define void @f() personality ptr null {
  ret void
}
