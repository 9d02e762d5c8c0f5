; error: 3:3: in @f: `{ i8 }` has no member 1: `%x = getelementptr { i8 }, ptr null, i32 0, i32 1`
define void @f() {
  %x = getelementptr { i8 }, ptr null, i32 0, i32 1
  ret void
}
