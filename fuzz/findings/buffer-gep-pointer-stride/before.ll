target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %i) #0 {
  %slot = getelementptr ptr addrspace(7), ptr addrspace(1) %out, i32 %i
  store i32 1, ptr addrspace(1) %slot, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx600" }
