; error: 3:3: in @f: the operation does not take this flag: `%x = add exact i32 1, 1`
define void @f() {
  %x = add exact i32 1, 1
  ret void
}
