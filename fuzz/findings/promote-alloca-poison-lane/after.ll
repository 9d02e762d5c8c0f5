; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k137(ptr addrspace(1) %out) #0 {
entry:
  %private = freeze <3 x i16> poison
  %0 = insertelement <2 x i8> poison, i8 0, i32 1
  %1 = bitcast <2 x i8> %0 to <1 x i16>
  %2 = extractelement <1 x i16> %1, i64 0
  %3 = insertelement <3 x i16> %private, i16 %2, i32 0
  %4 = insertelement <1 x i16> poison, i16 %2, i64 0
  %5 = bitcast <1 x i16> %4 to <2 x i8>
  store <2 x i8> %5, ptr addrspace(1) %out, align 1
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
