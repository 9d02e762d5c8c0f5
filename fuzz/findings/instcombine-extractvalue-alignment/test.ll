; RUN: opt -mtriple=amdgcn-amd-amdhsa -S '-passes=instcombine<no-verify-fixpoint>' < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = load i64, ptr addrspace(3) @k1949.lds1, align 8
; CHECK-NEXT: store i64 %0, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

@k1949.lds1 = internal addrspace(3) global [64 x [1 x [1 x { i64, <3 x float>, <2 x half> }]]] poison, align 4

define amdgpu_kernel void @k1949(ptr addrspace(1) %out) #0 {
entry:
  %0 = load [1 x [1 x { i64, <3 x float>, <2 x half> }]], ptr addrspace(3) @k1949.lds1, align 4
  %1 = extractvalue [1 x [1 x { i64, <3 x float>, <2 x half> }]] %0, 0
  %2 = extractvalue [1 x { i64, <3 x float>, <2 x half> }] %1, 0
  %3 = extractvalue { i64, <3 x float>, <2 x half> } %2, 0
  store i64 %3, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
