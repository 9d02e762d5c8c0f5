; error: 3:3: in @f: the member must be `i8`, not `i32`: `%x = insertvalue { i8 } poison, i32 1, 0`
define void @f() {
  %x = insertvalue { i8 } poison, i32 1, 0
  ret void
}
