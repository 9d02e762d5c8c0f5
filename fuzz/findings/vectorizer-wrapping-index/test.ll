; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=load-store-vectorizer < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = add nuw i8 %a5, 0
; CHECK-NEXT: %1 = zext i8 %0 to i64
; CHECK-NEXT: %2 = getelementptr i32, ptr addrspace(4) %entries, i64 %1
; CHECK-NEXT: %3 = load <2 x i32>, ptr addrspace(4) %2, align 4
; CHECK-NEXT: %4 = extractelement <2 x i32> %3, i32 0
; CHECK-NEXT: %5 = extractelement <2 x i32> %3, i32 1
; CHECK-NEXT: %6 = add i32 %5, %4
; CHECK-NEXT: store i32 %6, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k8(ptr addrspace(1) %out, ptr addrspace(4) %entries, i8 %a5) #0 {
entry:
  %0 = add i8 %a5, 1
  %1 = zext i8 %0 to i64
  %2 = getelementptr i32, ptr addrspace(4) %entries, i64 %1
  %3 = load i32, ptr addrspace(4) %2, align 4
  %4 = add nuw i8 %a5, 0
  %5 = zext i8 %4 to i64
  %6 = getelementptr i32, ptr addrspace(4) %entries, i64 %5
  %7 = load i32, ptr addrspace(4) %6, align 4
  %8 = add i32 %3, %7
  store i32 %8, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
