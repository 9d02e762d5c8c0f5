; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=instcombine < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %sqrt = call afn float @llvm.sqrt.f32(float %x)
; CHECK-NEXT: %1 = fmul afn float %x, %x
; CHECK-NEXT: %r = fmul afn float %1, %sqrt
; CHECK-NEXT: store float %r, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) #0 {
  %r = call afn float @llvm.pow.f32(float %x, float 2.500000e+00)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

declare float @llvm.pow.f32(float, float)

attributes #0 = { "target-cpu"="gfx600" }
