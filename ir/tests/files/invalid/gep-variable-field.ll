; error: 3:3: in @f: an index into a structure must be an `i32` literal: `%x = getelementptr { i8 }, ptr null, i32 0, i32 %i`
define void @f(i32 %i) {
  %x = getelementptr { i8 }, ptr null, i32 0, i32 %i
  ret void
}
