; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.sw.lds.k3.md.type = type { %llvm.amdgcn.sw.lds.k3.md.item, %llvm.amdgcn.sw.lds.k3.md.item }
%llvm.amdgcn.sw.lds.k3.md.item = type { i32, i32, i32 }

@llvm.amdgcn.sw.lds.k3 = internal addrspace(3) global ptr poison, no_sanitize_address, align 16, !absolute_symbol !0
@llvm.amdgcn.k3.dynlds = external addrspace(3) global [0 x i8], no_sanitize_address, align 16, !absolute_symbol !1
@llvm.amdgcn.sw.lds.k3.md = internal addrspace(1) global %llvm.amdgcn.sw.lds.k3.md.type { %llvm.amdgcn.sw.lds.k3.md.item { i32 0, i32 8, i32 32 }, %llvm.amdgcn.sw.lds.k3.md.item { i32 32, i32 0, i32 32 } }, no_sanitize_address

; Function Attrs: sanitize_address
define amdgpu_kernel void @k3() #0 {
WId:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %1 = call i32 @llvm.amdgcn.workitem.id.y()
  %2 = call i32 @llvm.amdgcn.workitem.id.z()
  %3 = or i32 %0, %1
  %4 = or i32 %3, %2
  %5 = icmp eq i32 %4, 0
  br i1 %5, label %Malloc, label %entry

Malloc:                                           ; preds = %WId
  %6 = load i32, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, align 4
  %7 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 0, i32 2), align 4
  %8 = add i32 %6, %7
  %9 = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %10 = getelementptr inbounds ptr addrspace(4), ptr addrspace(4) %9, i64 15
  store i32 %8, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 0), align 4
  %11 = load i32, ptr addrspace(4) %10, align 4
  store i32 %11, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 1), align 4
  %12 = add i32 %11, 15
  %13 = udiv i32 %12, 16
  %14 = mul i32 %13, 16
  store i32 %14, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 2), align 4
  %15 = add i32 %8, %14
  %16 = zext i32 %15 to i64
  %17 = call ptr @llvm.returnaddress(i32 0)
  %18 = ptrtoint ptr %17 to i64
  %19 = call i64 @__asan_malloc_impl(i64 %16, i64 %18)
  %20 = inttoptr i64 %19 to ptr addrspace(1)
  store ptr addrspace(1) %20, ptr addrspace(3) @llvm.amdgcn.sw.lds.k3, align 8
  %21 = getelementptr inbounds i8, ptr addrspace(1) %20, i64 8
  %22 = ptrtoint ptr addrspace(1) %21 to i64
  call void @__asan_poison_region(i64 %22, i64 24)
  br label %entry

entry:                                            ; preds = %Malloc, %WId
  %xyzCond = phi i1 [ false, %WId ], [ true, %Malloc ]
  call void @llvm.amdgcn.s.barrier()
  %23 = load ptr addrspace(1), ptr addrspace(3) @llvm.amdgcn.sw.lds.k3, align 8
  %24 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 0), align 4
  %25 = getelementptr inbounds i8, ptr addrspace(3) @llvm.amdgcn.sw.lds.k3, i32 %24
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.k3.dynlds) ]
  %26 = ptrtoint ptr addrspace(3) %25 to i32
  %27 = getelementptr inbounds i8, ptr addrspace(1) %23, i32 %26
  store i32 7, ptr addrspace(1) %27, align 4
  br label %CondFree

CondFree:                                         ; preds = %entry
  call void @llvm.amdgcn.s.barrier()
  br i1 %xyzCond, label %Free, label %End

Free:                                             ; preds = %CondFree
  %28 = call ptr @llvm.returnaddress(i32 0)
  %29 = ptrtoint ptr %28 to i64
  %30 = ptrtoint ptr addrspace(1) %23 to i64
  call void @__asan_free_impl(i64 %30, i64 %29)
  br label %End

End:                                              ; preds = %Free, %CondFree
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.returnaddress(i32 immarg) #1

declare i64 @__asan_malloc_impl(i64, i64)

declare void @__asan_poison_region(i64, i64)

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

declare void @__asan_free_impl(i64, i64)

attributes #0 = { sanitize_address "amdgpu-lds-size"="16,16" "amdgpu-no-implicitarg-ptr" "target-cpu"="gfx942" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind willreturn }

!llvm.module.flags = !{!2}

!0 = !{i32 0, i32 1}
!1 = !{i32 16, i32 17}
!2 = !{i32 4, !"nosanitize_address", i32 1}
