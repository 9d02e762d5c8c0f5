; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-codegenprepare < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %1 = call { float, i32 } @llvm.frexp.f32.i32(float %y)
; CHECK-NEXT: %2 = extractvalue { float, i32 } %1, 0
; CHECK-NEXT: %3 = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float %y)
; CHECK-NEXT: %4 = call ninf float @llvm.amdgcn.rcp.f32(float %2)
; CHECK-NEXT: %5 = call { float, i32 } @llvm.frexp.f32.i32(float %x)
; CHECK-NEXT: %6 = extractvalue { float, i32 } %5, 0
; CHECK-NEXT: %7 = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float %x)
; CHECK-NEXT: %8 = fmul ninf float %6, %4
; CHECK-NEXT: %9 = sub i32 %7, %3
; CHECK-NEXT: %r = call ninf float @llvm.ldexp.f32.i32(float %8, i32 %9)
; CHECK-NEXT: store float %r, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) #0 {
  %r = fdiv ninf float %x, %y, !fpmath !0
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx600" }

!0 = !{float 2.500000e+00}
