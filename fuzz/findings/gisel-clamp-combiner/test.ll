; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel < %s > /dev/null

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1005009(ptr addrspace(1) %out, half %a4) #0 {
entry:
  %0 = fadd half %a4, 0xH4400
  %1 = call half @llvm.fabs.f16(half %0)
  %2 = call half @llvm.maxnum.f16(half %1, half 0xH0000)
  %3 = call half @llvm.minnum.f16(half %2, half 0xH3C00)
  store half %3, ptr addrspace(1) %out, align 4
  ret void
}

declare half @llvm.fabs.f16(half)

declare half @llvm.maxnum.f16(half, half)

declare half @llvm.minnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx1030" }
