target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1(ptr addrspace(1) %out) #0 {
entry:
  %0 = add <2 x i8> zeroinitializer, splat (i8 1)
  br label %bb.4

bb.4:
  store <2 x i8> %0, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
