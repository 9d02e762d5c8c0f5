target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k2012421(ptr addrspace(1) %out, i32 %a5, <8 x i32> %a3) #0 {
entry:
  %0 = alloca [48 x i8], align 16, addrspace(5)
  %1 = getelementptr i8, ptr addrspace(5) %0, i32 16
  store <8 x i32> %a3, ptr addrspace(5) %1, align 16
  %2 = getelementptr i8, ptr addrspace(5) %0, i32 %a5
  %3 = load <4 x i32>, ptr addrspace(5) %2, align 16
  store <4 x i32> %3, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
