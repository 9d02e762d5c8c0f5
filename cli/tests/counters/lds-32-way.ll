; A column of 32-word rows lies in one bank. Each half of the wave takes 32 passes, 31 too many.
; COUNT: lds_accesses 1
; COUNT: lds_bank_conflicts 62
@tile = internal addrspace(3) global [2048 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [32 x i32], ptr addrspace(3) @tile, i32 %id
  store i32 %id, ptr addrspace(3) %at
  ret void
}
