target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1009444(ptr addrspace(1) %out, <2 x i32> %a2) #0 {
entry:
  %0 = uitofp <2 x i32> %a2 to <2 x bfloat>
  store <2 x bfloat> %0, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize64,-real-true16" }
