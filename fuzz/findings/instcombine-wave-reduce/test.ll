; RUN: opt -mtriple=amdgcn-amd-amdhsa -S '-passes=instcombine<no-verify-fixpoint>' < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: store i32 %a2, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k879(ptr addrspace(1) %out, i32 %a2) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 %a2, i32 0)
  %1 = icmp eq i32 %a2, 1
  %2 = select i1 %1, i32 %0, i32 %a2
  store i32 %2, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.xor.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx90a" }
