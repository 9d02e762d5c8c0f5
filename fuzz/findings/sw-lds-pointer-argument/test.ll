; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-sw-lower-lds -amdgpu-asan-instrument-lds=false < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK-NEXT: %1 = call i32 @llvm.amdgcn.workitem.id.y()
; CHECK-NEXT: %2 = call i32 @llvm.amdgcn.workitem.id.z()
; CHECK-NEXT: %3 = or i32 %0, %1
; CHECK-NEXT: %4 = or i32 %3, %2
; CHECK-NEXT: %5 = icmp eq i32 %4, 0
; CHECK-NEXT: br i1 %5, label %Malloc, label %entry
; CHECK: %6 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k37.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k37.md, i32 0, i32 1, i32 0), align 4
; CHECK-NEXT: %7 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k37.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k37.md, i32 0, i32 1, i32 2), align 4
; CHECK-NEXT: %8 = add i32 %6, %7
; CHECK-NEXT: %9 = zext i32 %8 to i64
; CHECK-NEXT: %10 = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: %11 = ptrtoint ptr %10 to i64
; CHECK-NEXT: %12 = call i64 @__asan_malloc_impl(i64 %9, i64 %11)
; CHECK-NEXT: %13 = inttoptr i64 %12 to ptr addrspace(1)
; CHECK-NEXT: store ptr addrspace(1) %13, ptr addrspace(3) @llvm.amdgcn.sw.lds.k37, align 8
; CHECK-NEXT: %14 = getelementptr inbounds i8, ptr addrspace(1) %13, i64 8
; CHECK-NEXT: %15 = ptrtoint ptr addrspace(1) %14 to i64
; CHECK-NEXT: call void @__asan_poison_region(i64 %15, i64 24)
; CHECK-NEXT: %16 = getelementptr inbounds i8, ptr addrspace(1) %13, i64 1056
; CHECK-NEXT: %17 = ptrtoint ptr addrspace(1) %16 to i64
; CHECK-NEXT: call void @__asan_poison_region(i64 %17, i64 256)
; CHECK-NEXT: br label %entry
; CHECK: %xyzCond = phi i1 [ false, %WId ], [ true, %Malloc ]
; CHECK-NEXT: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: %18 = load ptr addrspace(1), ptr addrspace(3) @llvm.amdgcn.sw.lds.k37, align 8
; CHECK-NEXT: %19 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k37.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k37.md, i32 0, i32 1, i32 0), align 4
; CHECK-NEXT: %20 = getelementptr inbounds i8, ptr addrspace(3) @llvm.amdgcn.sw.lds.k37, i32 %19
; CHECK-NEXT: %21 = getelementptr [2 x i32], ptr addrspace(3) %dynamic, i32 %a2
; CHECK-NEXT: %22 = ptrtoint ptr addrspace(3) %21 to i32
; CHECK-NEXT: %23 = getelementptr inbounds i8, ptr addrspace(1) %18, i32 %22
; CHECK-NEXT: store [2 x i32] zeroinitializer, ptr addrspace(1) %23, align 8
; CHECK-NEXT: %24 = ptrtoint ptr addrspace(3) %20 to i32
; CHECK-NEXT: %25 = getelementptr inbounds i8, ptr addrspace(1) %18, i32 %24
; CHECK-NEXT: %26 = load [2 x i32], ptr addrspace(1) %25, align 4
; CHECK-NEXT: store [2 x i32] %26, ptr addrspace(1) %out, align 4
; CHECK-NEXT: br label %CondFree
; CHECK: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: br i1 %xyzCond, label %Free, label %End
; CHECK: %27 = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: %28 = ptrtoint ptr %27 to i64
; CHECK-NEXT: %29 = ptrtoint ptr addrspace(1) %18 to i64
; CHECK-NEXT: call void @__asan_free_impl(i64 %29, i64 %28)
; CHECK-NEXT: br label %End
; CHECK: ret void

target triple = "amdgcn-amd-amdhsa"

@k37.lds2 = internal addrspace(3) global [128 x [2 x i32]] poison, align 4

define amdgpu_kernel void @k37(ptr addrspace(1) %out, ptr addrspace(3) %dynamic, i32 %a2) #0 {
entry:
  %0 = getelementptr [2 x i32], ptr addrspace(3) %dynamic, i32 %a2
  store [2 x i32] zeroinitializer, ptr addrspace(3) %0, align 8
  %1 = load [2 x i32], ptr addrspace(3) @k37.lds2, align 4
  store [2 x i32] %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx942" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
