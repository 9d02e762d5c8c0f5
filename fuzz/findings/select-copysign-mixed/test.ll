; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s > /dev/null

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1007618(ptr addrspace(1) %out, half %n, bfloat %n.1) #0 {
entry:
  %0 = fpext bfloat %n.1 to float
  %1 = fptrunc float %0 to half
  %2 = call half @llvm.copysign.f16(half %n, half %1)
  store half %2, ptr addrspace(1) %out, align 2
  ret void
}

declare half @llvm.copysign.f16(half, half)

attributes #0 = { "target-cpu"="gfx950" }
