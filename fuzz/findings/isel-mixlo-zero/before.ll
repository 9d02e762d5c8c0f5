target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1011176(ptr addrspace(1) %out, float %a3) #0 {
entry:
  %0 = fmul float %a3, 0.000000e+00
  %1 = fptrunc float %0 to half
  store half %1, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
