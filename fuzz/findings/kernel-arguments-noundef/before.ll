target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k4(ptr addrspace(1) %out, half noundef %arg) #0 {
entry:
  store half %arg, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
