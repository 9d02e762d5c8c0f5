; error: 3:3: in @f: the condition must be `i1`, not `i32`: `br i32 1, label %a, label %a`
define void @f() {
  br i32 1, label %a, label %a
a:
  ret void
}
