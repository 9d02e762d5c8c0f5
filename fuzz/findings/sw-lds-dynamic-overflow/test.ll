; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-sw-lower-lds < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %22 = ptrtoint ptr addrspace(1) %21 to i64
; CHECK-NEXT: call void @__asan_poison_region(i64 %22, i64 24)
; CHECK-NEXT: br label %entry
; CHECK: %xyzCond = phi i1 [ false, %WId ], [ true, %Malloc ]
; CHECK-NEXT: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: %23 = load ptr addrspace(1), ptr addrspace(3) @llvm.amdgcn.sw.lds.k94, align 8
; CHECK-NEXT: %24 = load i32, ptr addrspace(1) getelementptr inbounds (%llvm.amdgcn.sw.lds.k94.md.type, ptr addrspace(1) @llvm.amdgcn.sw.lds.k94.md, i32 0, i32 1, i32 0), align 4
; CHECK-NEXT: %25 = getelementptr inbounds i8, ptr addrspace(3) @llvm.amdgcn.sw.lds.k94, i32 %24
; CHECK-NEXT: call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.k94.dynlds) ]
; CHECK-NEXT: %26 = ptrtoint ptr addrspace(3) %25 to i32
; CHECK-NEXT: %27 = getelementptr inbounds i8, ptr addrspace(1) %23, i32 %26
; CHECK-NEXT: %28 = ptrtoint ptr addrspace(1) %27 to i64
; CHECK-NEXT: %29 = add i64 %28, 7
; CHECK-NEXT: %30 = inttoptr i64 %29 to ptr addrspace(1)
; CHECK-NEXT: %31 = ptrtoint ptr addrspace(1) %27 to i64
; CHECK-NEXT: %32 = lshr i64 %31, 3
; CHECK-NEXT: %33 = add i64 %32, 2147450880
; CHECK-NEXT: %34 = inttoptr i64 %33 to ptr
; CHECK-NEXT: %35 = load i8, ptr %34, align 1
; CHECK-NEXT: %36 = icmp ne i8 %35, 0
; CHECK-NEXT: %37 = and i64 %31, 7
; CHECK-NEXT: %38 = trunc i64 %37 to i8
; CHECK-NEXT: %39 = icmp sge i8 %38, %35
; CHECK-NEXT: %40 = and i1 %36, %39
; CHECK-NEXT: %41 = call i64 @llvm.amdgcn.ballot.i64(i1 %40)
; CHECK-NEXT: %42 = icmp ne i64 %41, 0
; CHECK-NEXT: br i1 %42, label %asan.report, label %45, !prof !3
; CHECK: br i1 %40, label %43, label %44
; CHECK: call void @__asan_report_store1(i64 %31) #6
; CHECK-NEXT: call void @llvm.amdgcn.unreachable()
; CHECK-NEXT: br label %44
; CHECK: br label %45
; CHECK: %46 = ptrtoint ptr addrspace(1) %30 to i64
; CHECK-NEXT: %47 = lshr i64 %46, 3
; CHECK-NEXT: %48 = add i64 %47, 2147450880
; CHECK-NEXT: %49 = inttoptr i64 %48 to ptr
; CHECK-NEXT: %50 = load i8, ptr %49, align 1
; CHECK-NEXT: %51 = icmp ne i8 %50, 0
; CHECK-NEXT: %52 = and i64 %46, 7
; CHECK-NEXT: %53 = trunc i64 %52 to i8
; CHECK-NEXT: %54 = icmp sge i8 %53, %50
; CHECK-NEXT: %55 = and i1 %51, %54
; CHECK-NEXT: %56 = call i64 @llvm.amdgcn.ballot.i64(i1 %55)
; CHECK-NEXT: %57 = icmp ne i64 %56, 0
; CHECK-NEXT: br i1 %57, label %asan.report1, label %60, !prof !3
; CHECK: br i1 %55, label %58, label %59
; CHECK: call void @__asan_report_store1(i64 %46) #6
; CHECK-NEXT: call void @llvm.amdgcn.unreachable()
; CHECK-NEXT: br label %59
; CHECK: br label %60
; CHECK: store [4 x <2 x i8>] zeroinitializer, ptr addrspace(1) %27, align 2
; CHECK-NEXT: br label %CondFree
; CHECK: call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT: br i1 %xyzCond, label %Free, label %End
; CHECK: %61 = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: %62 = ptrtoint ptr %61 to i64
; CHECK-NEXT: %63 = ptrtoint ptr addrspace(1) %23 to i64
; CHECK-NEXT: call void @__asan_free_impl(i64 %63, i64 %62)
; CHECK-NEXT: br label %End
; CHECK: ret void

target triple = "amdgcn-amd-amdhsa"

@k94.dynamic1 = external addrspace(3) global [0 x [4 x <2 x i8>]], align 2

define amdgpu_kernel void @k94() #0 {
entry:
  store [4 x <2 x i8>] zeroinitializer, ptr addrspace(3) @k94.dynamic1, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" sanitize_address }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"nosanitize_address", i32 1}
