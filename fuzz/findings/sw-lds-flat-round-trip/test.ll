; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-sw-lower-lds -amdgpu-asan-instrument-lds=false < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK-NEXT: %1 = call i32 @llvm.amdgcn.workitem.id.y()
; CHECK-NEXT: %2 = call i32 @llvm.amdgcn.workitem.id.z()
; CHECK-NEXT: %3 = or i32 %0, %1
; CHECK-NEXT: %4 = or i32 %3, %2
; CHECK-NEXT: %5 = icmp eq i32 %4, 0
; CHECK-NEXT: br i1 %5, label %Malloc, label %entry
; CHECK: %6 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k51.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k51.md, i32 0, i32 1, i32 0), align 4
; CHECK-NEXT: %7 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k51.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k51.md, i32 0, i32 1, i32 2), align 4
; CHECK-NEXT: %8 = add i32 %6, %7
; CHECK-NEXT: %9 = zext i32 %8 to i64
; CHECK-NEXT: %10 = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: %11 = ptrtoint ptr %10 to i64
; CHECK-NEXT: %12 = call i64 @__asan_malloc_impl(i64 %9, i64 %11)
; CHECK-NEXT: %13 = inttoptr i64 %12 to ptr addrspace(1)
; CHECK-NEXT: store ptr addrspace(1) %13, ptr addrspace(3) @llvm.amdgcn.sw.lds.k51, align 8
; CHECK-NEXT: %14 = getelementptr inbounds i8, ptr addrspace(1) %13, i64 8
; CHECK-NEXT: %15 = ptrtoint ptr addrspace(1) %14 to i64
; CHECK-NEXT: call void @__asan_poison_region(i64 %15, i64 24)
; CHECK-NEXT: %16 = getelementptr inbounds i8, ptr addrspace(1) %13, i64 1056
; CHECK-NEXT: %17 = ptrtoint ptr addrspace(1) %16 to i64
; CHECK-NEXT: call void @__asan_poison_region(i64 %17, i64 256)
; CHECK-NEXT: br label %entry
; CHECK: %xyzCond = phi i1 [ false, %WId ], [ true, %Malloc ]
; CHECK-NEXT: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: %18 = load ptr addrspace(1), ptr addrspace(3) @llvm.amdgcn.sw.lds.k51, align 8
; CHECK-NEXT: %19 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k51.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k51.md, i32 0, i32 1, i32 0), align 4
; CHECK-NEXT: %20 = getelementptr inbounds i8, ptr addrspace(3) @llvm.amdgcn.sw.lds.k51, i32 %19
; CHECK-NEXT: %21 = ptrtoint ptr addrspace(3) %20 to i32
; CHECK-NEXT: %22 = getelementptr inbounds i8, ptr addrspace(1) %18, i32 %21
; CHECK-NEXT: %23 = addrspacecast ptr addrspace(1) %22 to ptr
; CHECK-NEXT: %24 = addrspacecast ptr %23 to ptr addrspace(3)
; CHECK-NEXT: call void @llvm.memset.p3.i32(ptr addrspace(3) align 8 %24, i8 0, i32 1, i1 false)
; CHECK-NEXT: br label %CondFree
; CHECK: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: br i1 %xyzCond, label %Free, label %End
; CHECK: %25 = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: %26 = ptrtoint ptr %25 to i64
; CHECK-NEXT: %27 = ptrtoint ptr addrspace(1) %18 to i64
; CHECK-NEXT: call void @__asan_free_impl(i64 %27, i64 %26)
; CHECK-NEXT: br label %End
; CHECK: ret void

target triple = "amdgcn-amd-amdhsa"

@k51.lds2 = internal addrspace(3) global [32 x { i32, double, [1 x { i8, i64 }] }] poison, align 8

define amdgpu_kernel void @k51() #0 {
entry:
  %0 = addrspacecast ptr addrspace(3) @k51.lds2 to ptr
  %1 = addrspacecast ptr %0 to ptr addrspace(3)
  call void @llvm.memset.p3.i32(ptr addrspace(3) align 8 %1, i8 0, i32 1, i1 false)
  ret void
}

declare void @llvm.memset.p3.i32(ptr addrspace(3), i8, i32, i1)

attributes #0 = { "target-cpu"="gfx1030" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
