; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-codegenprepare < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = ashr i32 %a3, 8
; CHECK-NEXT: %1 = ashr i32 %a2, 8
; CHECK-NEXT: %2 = xor i32 %0, %1
; CHECK-NEXT: %3 = ashr i32 %2, 30
; CHECK-NEXT: %4 = or i32 %3, 1
; CHECK-NEXT: %5 = sitofp i32 %0 to float
; CHECK-NEXT: %6 = sitofp i32 %1 to float
; CHECK-NEXT: %7 = call fast float @llvm.amdgcn.rcp.f32(float %6)
; CHECK-NEXT: %8 = fmul fast float %5, %7
; CHECK-NEXT: %9 = call fast float @llvm.trunc.f32(float %8)
; CHECK-NEXT: %10 = fneg fast float %9
; CHECK-NEXT: %11 = call fast float @llvm.fma.f32(float %10, float %6, float %5)
; CHECK-NEXT: %12 = fptosi float %9 to i32
; CHECK-NEXT: %13 = call fast float @llvm.fabs.f32(float %11)
; CHECK-NEXT: %14 = call fast float @llvm.fabs.f32(float %6)
; CHECK-NEXT: %15 = fcmp fast oge float %13, %14
; CHECK-NEXT: %16 = select i1 %15, i32 %4, i32 0
; CHECK-NEXT: %17 = add i32 %12, %16
; CHECK-NEXT: %18 = shl i32 %17, 8
; CHECK-NEXT: %19 = ashr i32 %18, 8
; CHECK-NEXT: store i32 %19, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k77(ptr addrspace(1) %out, i32 %a2, i32 %a3) #0 {
entry:
  %0 = ashr i32 %a3, 8
  %1 = ashr i32 %a2, 8
  %2 = sdiv i32 %0, %1
  store i32 %2, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
