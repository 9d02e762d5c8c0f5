; One flat store sends lanes 0 to 15 to LDS, and the rest to bytes 64 to 255 of the buffer.
; COUNT: lds_accesses 1
; COUNT: global_accesses 1
; COUNT: global_transactions 3
@tile = internal addrspace(3) global [2048 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is.low = icmp ult i32 %id, 16
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %base = select i1 %is.low, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %global
  %at = getelementptr i32, ptr %base, i32 %id
  store i32 %id, ptr %at
  ret void
}
