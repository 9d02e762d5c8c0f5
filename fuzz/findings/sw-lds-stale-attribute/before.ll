target triple = "amdgcn-amd-amdhsa"

@k3.dynamic3 = external addrspace(3) global [0 x i32], align 16

define amdgpu_kernel void @k3() #0 {
entry:
  store i32 7, ptr addrspace(3) @k3.dynamic3, align 4
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" "target-cpu"="gfx942" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
