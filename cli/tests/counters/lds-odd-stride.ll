; Rows of 31 words put a column in 32 different banks.
; COUNT: lds_bank_conflicts 0
@tile = internal addrspace(3) global [2048 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [31 x i32], ptr addrspace(3) @tile, i32 %id
  store i32 %id, ptr addrspace(3) %at
  ret void
}
