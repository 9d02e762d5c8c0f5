; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=fix-irreducible < %s > /dev/null

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k78(i32 %n.1) #0 {
entry:
  br i1 false, label %bb.13, label %bb.15

bb.13:
  %0 = phi i32 [ 0, %entry ], [ %0, %bb.13 ], [ 0, %bb.15 ]
  %1 = icmp ult i32 %0, %n.1
  br i1 %1, label %bb.15, label %bb.13

bb.15:
  br label %bb.13
}

attributes #0 = { "target-cpu"="gfx942" }
