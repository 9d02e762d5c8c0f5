; error: 3:3: in @f: two cases have the same value: `switch i8 0, label %a [ i8 -1, label %a i8 -1, label %a ]`
define void @f() {
  switch i8 0, label %a [ i8 255, label %a i8 -1, label %a ]
a:
  ret void
}
