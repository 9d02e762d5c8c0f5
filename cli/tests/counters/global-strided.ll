; Lanes read 32 bytes apart, so two share a line: 32 lines, for bytes that would fit in 4.
; COUNT: global_transactions 32
; COUNT: global_transactions_ideal 4
; COUNT: coalescing 0.125
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [8 x i32], ptr addrspace(1) %buffer, i32 %id
  %value = load i32, ptr addrspace(1) %at
  ret void
}
