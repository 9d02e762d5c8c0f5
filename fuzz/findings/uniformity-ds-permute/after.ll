; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k26(ptr addrspace(1) %out, ptr addrspace(1) %table, i32 %a4) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.ds.permute(i32 0, i32 %a4)
  %1 = getelementptr i8, ptr addrspace(1) %table, i32 %0, !amdgpu.uniform !0
  %2 = load i8, ptr addrspace(1) %1, align 1, !amdgpu.noclobber !0
  store i8 %2, ptr addrspace(1) %out, align 1
  ret void
}

; Function Attrs: convergent nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.permute(i32, i32) #1

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { convergent nocallback nofree nounwind willreturn memory(none) }

!0 = !{}
