; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.sw.lds.k42.md.type = type { %llvm.amdgcn.sw.lds.k42.md.item, %llvm.amdgcn.sw.lds.k42.md.item }
%llvm.amdgcn.sw.lds.k42.md.item = type { i32, i32, i32 }

@llvm.amdgcn.sw.lds.k42 = internal addrspace(3) global ptr poison, no_sanitize_address, align 1, !absolute_symbol !0
@llvm.amdgcn.sw.lds.k42.md = internal addrspace(1) global %llvm.amdgcn.sw.lds.k42.md.type { %llvm.amdgcn.sw.lds.k42.md.item { i32 0, i32 8, i32 32 }, %llvm.amdgcn.sw.lds.k42.md.item { i32 32, i32 16, i32 32 } }, no_sanitize_address

; Function Attrs: sanitize_address
define amdgpu_kernel void @k42() #0 {
WId:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %1 = call i32 @llvm.amdgcn.workitem.id.y()
  %2 = call i32 @llvm.amdgcn.workitem.id.z()
  %3 = or i32 %0, %1
  %4 = or i32 %3, %2
  %5 = icmp eq i32 %4, 0
  br i1 %5, label %Malloc, label %entry

Malloc:                                           ; preds = %WId
  %6 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k42.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k42.md, i32 0, i32 1, i32 0), align 4
  %7 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k42.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k42.md, i32 0, i32 1, i32 2), align 4
  %8 = add i32 %6, %7
  %9 = zext i32 %8 to i64
  %10 = call ptr @llvm.returnaddress(i32 0)
  %11 = ptrtoint ptr %10 to i64
  %12 = call i64 @__asan_malloc_impl(i64 %9, i64 %11)
  %13 = inttoptr i64 %12 to ptr addrspace(1)
  store ptr addrspace(1) %13, ptr addrspace(3) @llvm.amdgcn.sw.lds.k42, align 8
  %14 = getelementptr inbounds i8, ptr addrspace(1) %13, i64 8
  %15 = ptrtoint ptr addrspace(1) %14 to i64
  call void @__asan_poison_region(i64 %15, i64 24)
  %16 = getelementptr inbounds i8, ptr addrspace(1) %13, i64 48
  %17 = ptrtoint ptr addrspace(1) %16 to i64
  call void @__asan_poison_region(i64 %17, i64 16)
  br label %entry

entry:                                            ; preds = %Malloc, %WId
  %xyzCond = phi i1 [ false, %WId ], [ true, %Malloc ]
  call void @llvm.amdgcn.s.barrier()
  %18 = load ptr addrspace(1), ptr addrspace(3) @llvm.amdgcn.sw.lds.k42, align 8
  %19 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k42.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k42.md, i32 0, i32 1, i32 0), align 4
  %20 = getelementptr inbounds i8, ptr addrspace(3) @llvm.amdgcn.sw.lds.k42, i32 %19
  call void @llvm.memset.p3.i32(ptr addrspace(3) align 1 %20, i8 0, i32 2, i1 false)
  br label %CondFree

CondFree:                                         ; preds = %entry
  call void @llvm.amdgcn.s.barrier()
  br i1 %xyzCond, label %Free, label %End

Free:                                             ; preds = %CondFree
  %21 = call ptr @llvm.returnaddress(i32 0)
  %22 = ptrtoint ptr %21 to i64
  %23 = ptrtoint ptr addrspace(1) %18 to i64
  call void @__asan_free_impl(i64 %23, i64 %22)
  br label %End

End:                                              ; preds = %Free, %CondFree
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p3.i32(ptr addrspace(3) writeonly captures(none), i8, i32, i1 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.returnaddress(i32 immarg) #3

declare i64 @__asan_malloc_impl(i64, i64)

declare void @__asan_poison_region(i64, i64)

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

declare void @__asan_free_impl(i64, i64)

attributes #0 = { sanitize_address "amdgpu-lds-size"="8" "target-cpu"="gfx900" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn }

!llvm.module.flags = !{!1}

!0 = !{i32 0, i32 1}
!1 = !{i32 4, !"nosanitize_address", i32 1}
