; 16 bytes a lane: 8 lanes fill the banks, so side by side there is no conflict. At 32 bytes apart,
; each of the 8 sets of 8 lanes needs 2 passes.
; COUNT: lds_accesses 2
; COUNT: lds_bank_conflicts 8
@tile = internal addrspace(3) global [2048 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %near = getelementptr [4 x i32], ptr addrspace(3) @tile, i32 %id
  store <4 x i32> zeroinitializer, ptr addrspace(3) %near
  %far = getelementptr [8 x i32], ptr addrspace(3) @tile, i32 %id
  %value = load <4 x i32>, ptr addrspace(3) %far
  ret void
}
