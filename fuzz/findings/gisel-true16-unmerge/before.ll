target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1003379(ptr addrspace(1) %out, <4 x i16> %n.3) #0 {
entry:
  %0 = lshr <4 x i16> %n.3, splat (i16 8)
  %1 = trunc <4 x i16> %0 to <4 x i8>
  store <4 x i8> %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
