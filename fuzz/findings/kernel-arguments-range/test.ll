; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-kernel-arguments < %s > /dev/null

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k13(i8 range(i8 0, 2) %arg, ptr addrspace(1) %out) #0 {
entry:
  store i8 %arg, ptr addrspace(1) %out, align 1
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
