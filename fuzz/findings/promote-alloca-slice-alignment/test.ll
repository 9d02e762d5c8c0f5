; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-promote-alloca < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call noalias nonnull dereferenceable(64) ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
; CHECK-NEXT: %1 = getelementptr inbounds i32, ptr addrspace(4) %0, i64 1
; CHECK-NEXT: %2 = load i32, ptr addrspace(4) %1, align 4, !invariant.load !0
; CHECK-NEXT: %3 = getelementptr inbounds i32, ptr addrspace(4) %0, i64 2
; CHECK-NEXT: %4 = load i32, ptr addrspace(4) %3, align 4, !range !1, !invariant.load !0
; CHECK-NEXT: %5 = lshr i32 %2, 16
; CHECK-NEXT: %6 = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
; CHECK-NEXT: %7 = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y()
; CHECK-NEXT: %8 = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z()
; CHECK-NEXT: %9 = mul nuw nsw i32 %5, %4
; CHECK-NEXT: %10 = mul i32 %9, %6
; CHECK-NEXT: %11 = mul nuw nsw i32 %7, %4
; CHECK-NEXT: %12 = add i32 %10, %11
; CHECK-NEXT: %13 = add i32 %12, %8
; CHECK-NEXT: %14 = getelementptr inbounds [1024 x [1 x i16]], ptr addrspace(3) @k35.private.1, i32 0, i32 %13
; CHECK-NEXT: store i16 6, ptr addrspace(3) %14, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k35() #0 {
entry:
  %private.1 = alloca [1 x i16], align 4, addrspace(5)
  store i16 6, ptr addrspace(5) %private.1, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
