target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) #0 {
  %r = call float @_Z4powrff(float %x, float 2.0)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}
declare float @_Z4powrff(float, float)

attributes #0 = { "target-cpu"="gfx600" }
