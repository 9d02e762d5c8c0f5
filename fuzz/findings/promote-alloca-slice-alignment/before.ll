target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k35() #0 {
entry:
  %private.1 = alloca [1 x i16], align 4, addrspace(5)
  store i16 6, ptr addrspace(5) %private.1, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
