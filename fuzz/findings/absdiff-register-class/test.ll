; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O0 < %s > /dev/null

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1258(ptr addrspace(1) %out, i32 %a4, i1 %a6) #0 {
entry:
  br label %round

round:
  %0 = zext i1 %a6 to i32
  %1 = sub i32 %0, %a4
  %2 = call i32 @llvm.abs.i32(i32 %1, i1 false)
  store i32 %2, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.abs.i32(i32, i1)

attributes #0 = { "target-cpu"="gfx942" }
