; error: 3:3: in @f: the element must be `i8`, not `i32`: `%x = insertelement <2 x i8> poison, i32 1, i32 0`
define void @f() {
  %x = insertelement <2 x i8> poison, i32 1, i32 0
  ret void
}
