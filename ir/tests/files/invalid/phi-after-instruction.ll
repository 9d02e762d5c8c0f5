; error: 6:3: in @f: a phi must come before all else in its block: `%y = phi i32 [ 0, %0 ]`
define void @f() {
  br label %a
a:
  %x = add i32 1, 1
  %y = phi i32 [ 0, %0 ]
  ret void
}
