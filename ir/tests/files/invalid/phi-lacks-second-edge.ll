; error: 5:3: in @f: the phi must name `%0` once per edge: 2, not 1: `%x = phi i32 [ 0, %0 ]`
define void @f() {
  br i1 true, label %a, label %a
a:
  %x = phi i32 [ 0, %0 ]
  ret void
}
