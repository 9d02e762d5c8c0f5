target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) #0 {
  %r = call afn float @llvm.pow.f32(float %x, float 2.5)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}
declare float @llvm.pow.f32(float, float)

attributes #0 = { "target-cpu"="gfx600" }
