; Each lane clears 16 bytes of its own, side by side: 1024 bytes, or 16 lines.
; COUNT: global_transactions 16
; COUNT: by_class/memory 1
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [4 x i32], ptr addrspace(1) %buffer, i32 %id
  call void @llvm.memset.p1.i32(ptr addrspace(1) align 16 %at, i8 0, i32 16, i1 false)
  ret void
}
