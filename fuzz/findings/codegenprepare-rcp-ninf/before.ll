target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) #0 {
  %r = fdiv ninf float %x, %y, !fpmath !0
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}
!0 = !{float 2.5}

attributes #0 = { "target-cpu"="gfx600" }
