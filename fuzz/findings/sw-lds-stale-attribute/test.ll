; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-sw-lower-lds -amdgpu-asan-instrument-lds=false < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK-NEXT: %1 = call i32 @llvm.amdgcn.workitem.id.y()
; CHECK-NEXT: %2 = call i32 @llvm.amdgcn.workitem.id.z()
; CHECK-NEXT: %3 = or i32 %0, %1
; CHECK-NEXT: %4 = or i32 %3, %2
; CHECK-NEXT: %5 = icmp eq i32 %4, 0
; CHECK-NEXT: br i1 %5, label %Malloc, label %entry
; CHECK: %6 = load i32, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, align 4
; CHECK-NEXT: %7 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 0, i32 2), align 4
; CHECK-NEXT: %8 = add i32 %6, %7
; CHECK-NEXT: %9 = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
; CHECK-NEXT: %10 = getelementptr inbounds ptr addrspace(4), ptr addrspace(4) %9, i64 15
; CHECK-NEXT: store i32 %8, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 0), align 4
; CHECK-NEXT: %11 = load i32, ptr addrspace(4) %10, align 4
; CHECK-NEXT: store i32 %11, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 1), align 4
; CHECK-NEXT: %12 = add i32 %11, 15
; CHECK-NEXT: %13 = udiv i32 %12, 16
; CHECK-NEXT: %14 = mul i32 %13, 16
; CHECK-NEXT: store i32 %14, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 2), align 4
; CHECK-NEXT: %15 = add i32 %8, %14
; CHECK-NEXT: %16 = zext i32 %15 to i64
; CHECK-NEXT: %17 = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: %18 = ptrtoint ptr %17 to i64
; CHECK-NEXT: %19 = call i64 @__asan_malloc_impl(i64 %16, i64 %18)
; CHECK-NEXT: %20 = inttoptr i64 %19 to ptr addrspace(1)
; CHECK-NEXT: store ptr addrspace(1) %20, ptr addrspace(3) @llvm.amdgcn.sw.lds.k3, align 8
; CHECK-NEXT: %21 = getelementptr inbounds i8, ptr addrspace(1) %20, i64 8
; CHECK-NEXT: %22 = ptrtoint ptr addrspace(1) %21 to i64
; CHECK-NEXT: call void @__asan_poison_region(i64 %22, i64 24)
; CHECK-NEXT: br label %entry
; CHECK: %xyzCond = phi i1 [ false, %WId ], [ true, %Malloc ]
; CHECK-NEXT: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: %23 = load ptr addrspace(1), ptr addrspace(3) @llvm.amdgcn.sw.lds.k3, align 8
; CHECK-NEXT: %24 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k3.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k3.md, i32 0, i32 1, i32 0), align 4
; CHECK-NEXT: %25 = getelementptr inbounds i8, ptr addrspace(3) @llvm.amdgcn.sw.lds.k3, i32 %24
; CHECK-NEXT: call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.k3.dynlds) ]
; CHECK-NEXT: %26 = ptrtoint ptr addrspace(3) %25 to i32
; CHECK-NEXT: %27 = getelementptr inbounds i8, ptr addrspace(1) %23, i32 %26
; CHECK-NEXT: store i32 7, ptr addrspace(1) %27, align 4
; CHECK-NEXT: br label %CondFree
; CHECK: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: br i1 %xyzCond, label %Free, label %End
; CHECK: %28 = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: %29 = ptrtoint ptr %28 to i64
; CHECK-NEXT: %30 = ptrtoint ptr addrspace(1) %23 to i64
; CHECK-NEXT: call void @__asan_free_impl(i64 %30, i64 %29)
; CHECK-NEXT: br label %End
; CHECK: ret void

target triple = "amdgcn-amd-amdhsa"

@k3.dynamic3 = external addrspace(3) global [0 x i32], align 16

define amdgpu_kernel void @k3() #0 {
entry:
  store i32 7, ptr addrspace(3) @k3.dynamic3, align 4
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" "target-cpu"="gfx942" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
