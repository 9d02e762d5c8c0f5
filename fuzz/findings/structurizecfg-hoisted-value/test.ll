; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=lower-switch,structurizecfg < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: br label %NodeBlock
; CHECK: %Pivot = icmp sge i32 %a4, 1
; CHECK-NEXT: %0 = extractelement <2 x i32> %n.1, i32 1
; CHECK-NEXT: br i1 %Pivot, label %LeafBlock1, label %Flow
; CHECK: %SwitchLeaf2 = icmp ne i32 %a4, 1
; CHECK-NEXT: br label %Flow
; CHECK: %1 = phi i1 [ %SwitchLeaf2, %LeafBlock1 ], [ false, %NodeBlock ]
; CHECK-NEXT: %2 = phi i1 [ false, %LeafBlock1 ], [ true, %NodeBlock ]
; CHECK-NEXT: br i1 %2, label %LeafBlock, label %Flow3
; CHECK: %SwitchLeaf = icmp ne i32 %a4, 0
; CHECK-NEXT: br label %Flow3
; CHECK: %3 = phi i32 [ %0, %LeafBlock ], [ 0, %Flow ]
; CHECK-NEXT: %4 = phi i1 [ true, %LeafBlock ], [ false, %Flow ]
; CHECK-NEXT: %5 = phi i1 [ %SwitchLeaf, %LeafBlock ], [ %1, %Flow ]
; CHECK-NEXT: br i1 %5, label %bb.5, label %Flow4
; CHECK: br label %Flow4
; CHECK: %6 = phi i1 [ true, %bb.5 ], [ %4, %Flow3 ]
; CHECK-NEXT: br i1 %6, label %bb.8, label %bb.9
; CHECK: br label %bb.9
; CHECK: store i32 %3, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k44(ptr addrspace(1) %out, <2 x i32> %n.1, i32 %a4) #0 {
entry:
  switch i32 %a4, label %bb.5 [
    i32 0, label %bb.8
    i32 1, label %bb.9
  ]

bb.5:
  br label %bb.8

bb.8:
  %0 = extractelement <2 x i32> %n.1, i32 1
  br label %bb.9

bb.9:
  %1 = phi i32 [ %0, %bb.8 ], [ 0, %entry ]
  store i32 %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
