; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=fix-irreducible < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: br label %irr.guard
; CHECK: %0 = icmp ult i32 %.moved, 1
; CHECK-NEXT: br i1 %0, label %irr.guard, label %bb.8
; CHECK: br label %irr.guard
; CHECK: br i1 false, label %bb.6, label %bb.9
; CHECK: ret void
; CHECK: %.moved = phi i32 [ 0, %bb.6 ], [ %.moved, %bb.5 ], [ 0, %entry ]
; CHECK-NEXT: %Guard.bb.5 = phi i1 [ true, %bb.6 ], [ true, %bb.5 ], [ true, %entry ]
; CHECK-NEXT: br i1 %Guard.bb.5, label %bb.5, label %bb.6

target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k218() #0 {
entry:
  br i1 false, label %bb.6, label %bb.5

bb.5:
  %0 = phi i32 [ 0, %entry ], [ 1, %bb.5 ], [ 0, %bb.6 ]
  %1 = icmp ult i32 %0, 1
  br i1 %1, label %bb.5, label %bb.8

bb.6:
  br label %bb.5

bb.8:
  br i1 false, label %bb.6, label %bb.9

bb.9:
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
