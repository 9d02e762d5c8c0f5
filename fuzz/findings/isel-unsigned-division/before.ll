target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1013611(ptr addrspace(1) %out, i1 %a2, i8 %a3) #0 {
entry:
  %0 = sext i8 %a3 to i32
  %1 = select i1 %a2, i32 3, i32 -7
  %2 = udiv i32 %0, %1
  store i32 %2, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
