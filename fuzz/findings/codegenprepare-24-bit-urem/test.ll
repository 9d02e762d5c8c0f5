; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-codegenprepare < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = getelementptr i8, ptr addrspace(4) %inputs, i32 4
; CHECK-NEXT: %1 = load i32, ptr addrspace(4) %0, align 4
; CHECK-NEXT: %2 = lshr i32 %1, 8
; CHECK-NEXT: %3 = load i32, ptr addrspace(4) %inputs, align 4
; CHECK-NEXT: %4 = lshr i32 %3, 8
; CHECK-NEXT: %5 = icmp eq i32 %4, 0
; CHECK-NEXT: %6 = select i1 %5, i32 1, i32 %4
; CHECK-NEXT: %7 = uitofp i32 %2 to float
; CHECK-NEXT: %8 = uitofp i32 %6 to float
; CHECK-NEXT: %9 = call fast float @llvm.amdgcn.rcp.f32(float %8)
; CHECK-NEXT: %10 = fmul fast float %7, %9
; CHECK-NEXT: %11 = call fast float @llvm.trunc.f32(float %10)
; CHECK-NEXT: %12 = fneg fast float %11
; CHECK-NEXT: %13 = call fast float @llvm.fma.f32(float %12, float %8, float %7)
; CHECK-NEXT: %14 = fptoui float %11 to i32
; CHECK-NEXT: %15 = call fast float @llvm.fabs.f32(float %13)
; CHECK-NEXT: %16 = call fast float @llvm.fabs.f32(float %8)
; CHECK-NEXT: %17 = fcmp fast oge float %15, %16
; CHECK-NEXT: %18 = select i1 %17, i32 1, i32 0
; CHECK-NEXT: %19 = add i32 %14, %18
; CHECK-NEXT: %20 = mul i32 %19, %6
; CHECK-NEXT: %21 = sub i32 %2, %20
; CHECK-NEXT: %22 = and i32 %21, 16777215
; CHECK-NEXT: store i32 %22, ptr addrspace(1) %results, align 4
; CHECK-NEXT: ret i64 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k134(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [36 x i8], ptr addrspace(1) %out, i32 %0
  %inputs = getelementptr [32 x i8], ptr addrspace(4) %in, i32 %0
  %1 = call i64 @k134.f1(ptr addrspace(1) %results, ptr addrspace(4) %inputs)
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

define internal i64 @k134.f1(ptr addrspace(1) %results, ptr addrspace(4) %inputs) #0 {
entry:
  %0 = getelementptr i8, ptr addrspace(4) %inputs, i32 4
  %1 = load i32, ptr addrspace(4) %0, align 4
  %2 = lshr i32 %1, 8
  %3 = load i32, ptr addrspace(4) %inputs, align 4
  %4 = lshr i32 %3, 8
  %5 = icmp eq i32 %4, 0
  %6 = select i1 %5, i32 1, i32 %4
  %7 = urem i32 %2, %6
  store i32 %7, ptr addrspace(1) %results, align 4
  ret i64 0
}

attributes #0 = { "target-cpu"="gfx942" }
