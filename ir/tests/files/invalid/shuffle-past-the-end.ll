; error: 3:3: in @f: the mask names an element that the operands do not have: `%x = shufflevector <2 x i8> poison, <2 x i8> poison, <1 x i32> <i32 4>`
define void @f() {
  %x = shufflevector <2 x i8> poison, <2 x i8> poison, <1 x i32> <i32 4>
  ret void
}
