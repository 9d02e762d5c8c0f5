; error: 5:3: in @f: `%a` does not branch to the block of this phi: `%x = phi i32 [ 0, %0 ], [ 1, %a ]`
define void @f() {
  br label %a
a:
  %x = phi i32 [ 0, %0 ], [ 1, %a ]
  ret void
}
