target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k140727(ptr addrspace(1) %out, float %a2) #0 {
entry:
  %0 = call float @llvm.amdgcn.fmul.legacy(float %a2, float %a2)
  %1 = fneg float %0
  store float %1, ptr addrspace(1) %out, align 4
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx1100" }
