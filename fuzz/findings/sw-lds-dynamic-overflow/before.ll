target triple = "amdgcn-amd-amdhsa"

@k94.dynamic1 = external addrspace(3) global [0 x [4 x <2 x i8>]], align 2

define amdgpu_kernel void @k94() #0 {
entry:
  store [4 x <2 x i8>] zeroinitializer, ptr addrspace(3) @k94.dynamic1, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
