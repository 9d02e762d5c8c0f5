; error: 3:3: in @f: the condition must be `i1` or one `i1` per element, not `<2 x i1>`: `%x = select <2 x i1> poison, <4 x i8> poison, <4 x i8> poison`
define void @f() {
  %x = select <2 x i1> poison, <4 x i8> poison, <4 x i8> poison
  ret void
}
