; RUN: opt -mtriple=amdgcn-amd-amdhsa -S '-passes=instcombine<no-verify-fixpoint>' < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = fmul float %a2, 0x37A16C2000000000
; CHECK-NEXT: store float %0, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k196(ptr addrspace(1) %out, float %a2) #0 {
entry:
  %0 = call float @llvm.amdgcn.fmul.legacy(float %a2, float 0x37A16C2000000000)
  store float %0, ptr addrspace(1) %out, align 4
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx942" }
