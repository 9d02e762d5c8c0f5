; The resource ends after 128 bytes, so only lanes 0 to 31 reach memory: 2 lines.
; COUNT: global_accesses 1
; COUNT: global_transactions 2
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %buffer, i16 0, i64 128, i32 159744)
  %offset = shl i32 %id, 2
  %value = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %resource, i32 %offset, i32 0, i32 0)
  ret void
}
