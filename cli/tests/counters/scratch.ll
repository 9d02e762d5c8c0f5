; 64 lanes store 8 bytes and load 4.
; COUNT: scratch_accesses 2
; COUNT: scratch_bytes 768
; COUNT: global_accesses 0
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = alloca i64, addrspace(5)
  store i64 1, ptr addrspace(5) %cell
  %low = load i32, ptr addrspace(5) %cell
  ret void
}
