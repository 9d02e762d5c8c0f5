target triple = "amdgcn-amd-amdhsa"

@k37.lds2 = internal addrspace(3) global [128 x [2 x i32]] poison, align 4

define amdgpu_kernel void @k37(ptr addrspace(1) %out, ptr addrspace(3) %dynamic, i32 %a2) #0 {
entry:
  %0 = getelementptr [2 x i32], ptr addrspace(3) %dynamic, i32 %a2
  store [2 x i32] zeroinitializer, ptr addrspace(3) %0, align 8
  %1 = load [2 x i32], ptr addrspace(3) @k37.lds2, align 4
  store [2 x i32] %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx942" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
