target triple = "amdgcn-amd-amdhsa"

@k42.lds1 = internal addrspace(3) global [8 x [2 x i8]] poison, align 1

define amdgpu_kernel void @k42() #0 {
entry:
  call void @llvm.memset.p3.i32(ptr addrspace(3) align 1 @k42.lds1, i8 0, i32 2, i1 false)
  ret void
}

declare void @llvm.memset.p3.i32(ptr addrspace(3), i8, i32, i1)

attributes #0 = { "target-cpu"="gfx900" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
