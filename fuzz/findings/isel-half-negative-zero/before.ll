target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1006237(ptr addrspace(1) %out, <2 x half> %a4) #0 {
entry:
  %0 = insertelement <2 x half> %a4, half 0xH8000, i32 1
  store <2 x half> %0, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
