; Divides what a pointer in memory leads to by a field of a structure.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @follow(ptr addrspace(1) %table, { i8, float } %pair) {
  %row = load ptr addrspace(1), ptr addrspace(1) %table, align 8
  %value = load float, ptr addrspace(1) %row, align 4
  %divisor = extractvalue { i8, float } %pair, 1
  %result = fdiv float %value, %divisor
  store float %result, ptr addrspace(1) %row, align 4
  ret void
}
