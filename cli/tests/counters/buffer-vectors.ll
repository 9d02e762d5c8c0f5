; Each lane loads and stores 16 bytes behind its neighbour's: 1,024 bytes, or 16 lines, each way.
; The range is checked by dword, but the access is still one instruction.
; COUNT: global_accesses 2
; COUNT: global_transactions 32
; COUNT: coalescing 1.0
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %buffer, i16 0, i64 16384, i32 159744)
  %offset = shl i32 %id, 4
  %value = call <4 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v4i32(ptr addrspace(8) %resource, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32> %value, ptr addrspace(8) %resource, i32 %offset, i32 4096, i32 0)
  ret void
}
