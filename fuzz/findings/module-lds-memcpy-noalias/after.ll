; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.kernel.k187.lds.t = type { [128 x [2 x i16]], [128 x [2 x i16]] }

@llvm.amdgcn.kernel.k187.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k187.lds.t poison, align 16, !absolute_symbol !0

define amdgpu_kernel void @k187(ptr addrspace(3) %dynamic) #0 {
entry:
  call void @llvm.memcpy.p3.p3.i64(ptr addrspace(3) align 2 @llvm.amdgcn.kernel.k187.lds, ptr addrspace(3) align 2 %dynamic, i64 4, i1 false), !alias.scope !1, !noalias !4
  call void @llvm.memcpy.p3.p3.i32(ptr addrspace(3) align 2 %dynamic, ptr addrspace(3) align 2 getelementptr inbounds (%llvm.amdgcn.kernel.k187.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.k187.lds, i32 0, i32 1), i32 2, i1 false), !alias.scope !4, !noalias !1
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p3.p3.i64(ptr addrspace(3) noalias writeonly captures(none), ptr addrspace(3) noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p3.p3.i32(ptr addrspace(3) noalias writeonly captures(none), ptr addrspace(3) noalias readonly captures(none), i32, i1 immarg) #1

attributes #0 = { "amdgpu-lds-size"="1024" "target-cpu"="gfx942" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

!0 = !{i32 0, i32 1}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
!4 = !{!5}
!5 = distinct !{!5, !3}
