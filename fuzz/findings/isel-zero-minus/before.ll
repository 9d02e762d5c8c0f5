target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1010374(ptr addrspace(1) %out, half %a2, half %a3) #0 {
entry:
  %0 = fsub half 0xH0000, %a3
  %1 = call half @llvm.maxnum.f16(half %a2, half %0)
  store half %1, ptr addrspace(1) %out, align 2
  ret void
}

declare half @llvm.maxnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx900" }
