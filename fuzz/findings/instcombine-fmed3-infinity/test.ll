; RUN: opt -mtriple=amdgcn-amd-amdhsa -S '-passes=instcombine<no-verify-fixpoint>' < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK-NEXT: %1 = zext nneg i32 %0 to i64
; CHECK-NEXT: %results = getelementptr [36 x i8], ptr addrspace(1) %out, i64 %1
; CHECK-NEXT: %2 = zext nneg i32 %0 to i64
; CHECK-NEXT: %inputs = getelementptr [60 x i8], ptr addrspace(1) %in, i64 %2
; CHECK-NEXT: %3 = load float, ptr addrspace(1) %inputs, align 4
; CHECK-NEXT: %4 = call float @llvm.minnum.f32(float %3, float 0.000000e+00)
; CHECK-NEXT: store float %4, ptr addrspace(1) %results, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k155(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [36 x i8], ptr addrspace(1) %out, i32 %0
  %inputs = getelementptr [60 x i8], ptr addrspace(1) %in, i32 %0
  %1 = load float, ptr addrspace(1) %inputs, align 4
  %2 = call float @llvm.amdgcn.fmed3.f32(float %1, float 0.000000e+00, float 0xFFF0000000000000)
  store float %2, ptr addrspace(1) %results, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

declare float @llvm.amdgcn.fmed3.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx950" }
