target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k196(ptr addrspace(1) %out, float %a2) #0 {
entry:
  %0 = call float @llvm.amdgcn.fmul.legacy(float %a2, float 0x37A16C2000000000)
  store float %0, ptr addrspace(1) %out, align 4
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx942" }
