; Lanes cannot share a word that each must change: 32 passes for each half of the wave.
; COUNT: lds_accesses 1
; COUNT: lds_bank_conflicts 62
@tile = internal addrspace(3) global [2048 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw xchg ptr addrspace(3) @tile, i32 %id monotonic
  ret void
}
