; prints: %a = call i32 @llvm.umin.i32.i32.i32(i32 1, i32 2)
; prints: %b = call i64 @llvm.umin.i64.i64.i64(i64 1, i64 2)
define void @f() {
  %a = call i32 @llvm.umin(i32 1, i32 2)
  %b = call i64 @llvm.umin(i64 1, i64 2)
  ret void
}
