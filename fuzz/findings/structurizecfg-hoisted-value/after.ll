; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k44(ptr addrspace(1) %out, <2 x i32> %n.1, i32 %a4) #0 {
entry:
  br label %NodeBlock

NodeBlock:                                        ; preds = %entry
  %Pivot = icmp sge i32 %a4, 1
  %0 = extractelement <2 x i32> %n.1, i32 1
  br i1 %Pivot, label %LeafBlock1, label %Flow

LeafBlock1:                                       ; preds = %NodeBlock
  %SwitchLeaf2 = icmp ne i32 %a4, 1
  br label %Flow

Flow:                                             ; preds = %LeafBlock1, %NodeBlock
  %1 = phi i1 [ %SwitchLeaf2, %LeafBlock1 ], [ false, %NodeBlock ]
  %2 = phi i1 [ false, %LeafBlock1 ], [ true, %NodeBlock ]
  br i1 %2, label %LeafBlock, label %Flow3

LeafBlock:                                        ; preds = %Flow
  %SwitchLeaf = icmp ne i32 %a4, 0
  br label %Flow3

Flow3:                                            ; preds = %LeafBlock, %Flow
  %3 = phi i32 [ %0, %LeafBlock ], [ 0, %Flow ]
  %4 = phi i1 [ true, %LeafBlock ], [ false, %Flow ]
  %5 = phi i1 [ %SwitchLeaf, %LeafBlock ], [ %1, %Flow ]
  br i1 %5, label %bb.5, label %Flow4

bb.5:                                             ; preds = %Flow3
  br label %Flow4

Flow4:                                            ; preds = %bb.5, %Flow3
  %6 = phi i1 [ true, %bb.5 ], [ %4, %Flow3 ]
  br i1 %6, label %bb.8, label %bb.9

bb.8:                                             ; preds = %Flow4
  br label %bb.9

bb.9:                                             ; preds = %bb.8, %Flow4
  store i32 %3, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
