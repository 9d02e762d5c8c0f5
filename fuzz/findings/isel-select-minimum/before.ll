target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k107217(ptr addrspace(1) %out, <3 x float> %a6) #0 {
entry:
  %0 = fcmp olt <3 x float> %a6, <float 1.000000e+00, float 0.000000e+00, float 0.000000e+00>
  %1 = select <3 x i1> %0, <3 x float> %a6, <3 x float> <float 1.000000e+00, float 0.000000e+00, float 0.000000e+00>
  store <3 x float> %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
