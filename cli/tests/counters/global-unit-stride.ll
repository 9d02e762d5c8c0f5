; 64 lanes read 4 bytes each, side by side: 256 bytes, or 4 lines of 64.
; COUNT: global_accesses 1
; COUNT: global_transactions 4
; COUNT: coalescing 1.0
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %buffer, i32 %id
  %value = load i32, ptr addrspace(1) %at
  ret void
}
