; error: 5:3: in @f: the phi has no value for `%a`: `%x = phi i32 [ 0, %0 ]`
define void @f() {
  br label %a
a:
  %x = phi i32 [ 0, %0 ]
  br label %a
}
