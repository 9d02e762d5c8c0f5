; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k44(ptr addrspace(1) %out, <2 x i32> %n.1, i32 %a4) #0 {
entry:
  br label %NodeBlock

NodeBlock:                                        ; preds = %entry
  %Pivot = icmp slt i32 %a4, 1
  br i1 %Pivot, label %LeafBlock, label %LeafBlock1

LeafBlock1:                                       ; preds = %NodeBlock
  %SwitchLeaf2 = icmp eq i32 %a4, 1
  br i1 %SwitchLeaf2, label %bb.9, label %bb.5

LeafBlock:                                        ; preds = %NodeBlock
  %SwitchLeaf = icmp eq i32 %a4, 0
  br i1 %SwitchLeaf, label %bb.8, label %bb.5

bb.5:                                             ; preds = %LeafBlock1, %LeafBlock
  br label %bb.8

bb.8:                                             ; preds = %LeafBlock, %bb.5
  %0 = extractelement <2 x i32> %n.1, i32 1
  br label %bb.9

bb.9:                                             ; preds = %LeafBlock1, %bb.8
  %1 = phi i32 [ %0, %bb.8 ], [ 0, %LeafBlock1 ]
  store i32 %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
