target triple = "amdgcn-amd-amdhsa"

@k51.lds2 = internal addrspace(3) global [32 x { i32, double, [1 x { i8, i64 }] }] poison, align 8

define amdgpu_kernel void @k51() #0 {
entry:
  %0 = addrspacecast ptr addrspace(3) @k51.lds2 to ptr
  %1 = addrspacecast ptr %0 to ptr addrspace(3)
  call void @llvm.memset.p3.i32(ptr addrspace(3) align 8 %1, i8 0, i32 1, i1 false)
  ret void
}

declare void @llvm.memset.p3.i32(ptr addrspace(3), i8, i32, i1)

attributes #0 = { "target-cpu"="gfx1030" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
