; error: 3:3: in @f: `i32` has no members to index: `%x = getelementptr i32, ptr null, i32 0, i32 1`
define void @f() {
  %x = getelementptr i32, ptr null, i32 0, i32 1
  ret void
}
