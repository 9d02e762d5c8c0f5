; The first two loads are of one address that nothing writes. The third is not known to be, and the
; fourth differs by lane.
; COUNT: scalar_loads 2
; COUNT: global_accesses 2
; COUNT: global_transactions 5
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %constant = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %first = load i32, ptr addrspace(4) %constant
  %second = load i32, ptr addrspace(1) %buffer, !amdgpu.noclobber !{}
  %third = load i32, ptr addrspace(1) %buffer
  %at = getelementptr i32, ptr addrspace(4) %constant, i32 %id
  %fourth = load i32, ptr addrspace(4) %at
  ret void
}
