target triple = "amdgcn-amd-amdhsa"

@k1002505.lds1 = internal addrspace(3) global [128 x i32] poison, align 4
@k1002505.lds2 = internal addrspace(3) global [128 x i32] poison, align 4

define amdgpu_kernel void @k1002505(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) @k1002505.lds1, i32 4, i32 0, i32 0)
  %0 = load i32, ptr addrspace(3) @k1002505.lds1, align 4
  %1 = load i32, ptr addrspace(3) @k1002505.lds2, align 4
  %2 = getelementptr i8, ptr addrspace(1) %out, i32 68
  store i32 %0, ptr addrspace(1) %2, align 4
  store i32 %1, ptr addrspace(1) %out, align 4
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)

attributes #0 = { "target-cpu"="gfx90a" }
