; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-simplifylib < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %__pow2 = fmul float %x, %x
; CHECK-NEXT: store float %__pow2, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) #0 {
  %r = call float @_Z4powrff(float %x, float 2.000000e+00)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

declare float @_Z4powrff(float, float)

attributes #0 = { "target-cpu"="gfx600" }
