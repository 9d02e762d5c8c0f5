; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-promote-alloca < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %private = freeze <3 x i16> poison
; CHECK-NEXT: %0 = insertelement <2 x i8> poison, i8 0, i32 1
; CHECK-NEXT: %1 = bitcast <2 x i8> %0 to <1 x i16>
; CHECK-NEXT: %2 = extractelement <1 x i16> %1, i64 0
; CHECK-NEXT: %3 = insertelement <3 x i16> %private, i16 %2, i32 0
; CHECK-NEXT: %4 = insertelement <1 x i16> poison, i16 %2, i64 0
; CHECK-NEXT: %5 = bitcast <1 x i16> %4 to <2 x i8>
; CHECK-NEXT: store <2 x i8> %5, ptr addrspace(1) %out, align 1
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k137(ptr addrspace(1) %out) #0 {
entry:
  %private = alloca [3 x i16], align 4, addrspace(5)
  %0 = insertelement <2 x i8> poison, i8 0, i32 1
  store <2 x i8> %0, ptr addrspace(5) %private, align 4
  %1 = load <2 x i8>, ptr addrspace(5) %private, align 4
  store <2 x i8> %1, ptr addrspace(1) %out, align 1
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
