target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k137(ptr addrspace(1) %out) #0 {
entry:
  %private = alloca [3 x i16], align 4, addrspace(5)
  %0 = insertelement <2 x i8> poison, i8 0, i32 1
  store <2 x i8> %0, ptr addrspace(5) %private, align 4
  %1 = load <2 x i8>, ptr addrspace(5) %private, align 4
  store <2 x i8> %1, ptr addrspace(1) %out, align 1
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
