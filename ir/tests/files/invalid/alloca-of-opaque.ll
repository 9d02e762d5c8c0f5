; error: 4:3: in @f: `[2 x %t]` has no size: `%x = alloca [2 x %t]`
%t = type opaque
define void @f() {
  %x = alloca [2 x %t]
  ret void
}
