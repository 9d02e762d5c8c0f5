; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-late-codegenprepare < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = add <2 x i8> zeroinitializer, splat (i8 1)
; CHECK-NEXT: %1 = shufflevector <2 x i8> %0, <2 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
; CHECK-NEXT: %.bc = bitcast <4 x i8> %1 to i32
; CHECK-NEXT: br label %bb.4
; CHECK: %2 = trunc i32 %.bc to i16
; CHECK-NEXT: %3 = bitcast i16 %2 to <2 x i8>
; CHECK-NEXT: store <2 x i8> %3, ptr addrspace(1) %out, align 2
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1(ptr addrspace(1) %out) #0 {
entry:
  %0 = add <2 x i8> zeroinitializer, splat (i8 1)
  br label %bb.4

bb.4:
  store <2 x i8> %0, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
