target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k77(ptr addrspace(1) %out, i32 %a2, i32 %a3) #0 {
entry:
  %0 = ashr i32 %a3, 8
  %1 = ashr i32 %a2, 8
  %2 = sdiv i32 %0, %1
  store i32 %2, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
