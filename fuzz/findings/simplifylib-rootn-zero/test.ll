; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-simplifylib < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %r = call float @llvm.sqrt.f32(float %x), !fpmath !0
; CHECK-NEXT: store float %r, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) #0 {
  %r = call float @_Z5rootnfi(float %x, i32 2)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

declare float @_Z5rootnfi(float, i32)

attributes #0 = { "target-cpu"="gfx600" }
