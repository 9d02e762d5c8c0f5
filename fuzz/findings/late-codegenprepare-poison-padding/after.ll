; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1(ptr addrspace(1) %out) #0 {
entry:
  %0 = add <2 x i8> zeroinitializer, splat (i8 1)
  %1 = shufflevector <2 x i8> %0, <2 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  %.bc = bitcast <4 x i8> %1 to i32
  br label %bb.4

bb.4:                                             ; preds = %entry
  %2 = trunc i32 %.bc to i16
  %3 = bitcast i16 %2 to <2 x i8>
  store <2 x i8> %3, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
