; All lanes add to one word: one instruction, one line.
; COUNT: global_accesses 1
; COUNT: global_transactions 1
; COUNT: scalar_loads 0
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(1) %buffer, i32 %id monotonic
  ret void
}
