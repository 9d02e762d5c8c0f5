target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k100833(ptr addrspace(1) %out, i64 %a6, i32 %a8) #0 {
entry:
  %0 = and i32 %a8, 1
  %1 = insertelement <2 x i64> zeroinitializer, i64 %a6, i32 %0
  store <2 x i64> %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
