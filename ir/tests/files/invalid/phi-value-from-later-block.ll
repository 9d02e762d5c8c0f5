; error: 5:3: in @f: `%y` does not dominate this use: `%x = phi i32 [ %y, %0 ]`
define void @f() {
  br label %a
a:
  %x = phi i32 [ %y, %0 ]
  %y = add i32 1, 1
  ret void
}
