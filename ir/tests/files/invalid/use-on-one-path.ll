; error: 8:3: in @f: `%x` does not dominate this use: `ret i32 %x`
define i32 @f(i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = add i32 1, 1
  br label %b
b:
  ret i32 %x
}
