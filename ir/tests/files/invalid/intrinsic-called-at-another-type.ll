; error: 4:3: in @f: the call does not match the declaration of the intrinsic: `call void @llvm.trap(i32 1)`
declare void @llvm.trap()
define void @f() {
  call void @llvm.trap(i32 1)
  ret void
}
