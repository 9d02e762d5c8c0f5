target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1007574(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = load float, ptr addrspace(1) %in, align 4
  %1 = call float @llvm.sqrt.f32(float %0)
  %2 = fdiv arcp float -1.000000e+00, %1
  store float %2, ptr addrspace(1) %out, align 4
  ret void
}

declare float @llvm.sqrt.f32(float)

attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize64,+real-true16" }
