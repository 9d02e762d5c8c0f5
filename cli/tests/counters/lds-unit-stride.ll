; Each half of the wave fills the 32 banks once. Lanes that read one word share it.
; COUNT: lds_accesses 2
; COUNT: lds_bank_conflicts 0
@tile = internal addrspace(3) global [2048 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %id, ptr addrspace(3) %at
  %shared = load i32, ptr addrspace(3) @tile
  ret void
}
