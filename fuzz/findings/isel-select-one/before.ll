target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k137098(ptr addrspace(1) %out, float %a3) #0 {
entry:
  %0 = fcmp one float %a3, -5.000000e+00
  %1 = select i1 %0, float %a3, float -5.000000e+00
  store float %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
