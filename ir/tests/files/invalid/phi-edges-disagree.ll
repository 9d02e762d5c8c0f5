; error: 5:3: in @f: the phi has different values for `%0`: `%x = phi i32 [ 0, %0 ], [ 1, %0 ]`
define void @f() {
  br i1 true, label %a, label %a
a:
  %x = phi i32 [ 0, %0 ], [ 1, %0 ]
  ret void
}
