; One store of 16 bytes a lane covers bytes 4 to 1027, which lie in lines 0 to 16.
; COUNT: global_accesses 1
; COUNT: global_transactions 17
; COUNT: global_transactions_ideal 16
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [4 x i32], ptr addrspace(1) %buffer, i32 %id, i32 1
  store <4 x i32> zeroinitializer, ptr addrspace(1) %at, align 4
  ret void
}
