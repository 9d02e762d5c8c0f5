; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-module-lds < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: call void @llvm.memcpy.p3.p3.i64(ptr addrspace(3) align 2 @llvm.amdgcn.kernel.k187.lds, ptr addrspace(3) align 2 %dynamic, i64 4, i1 false), !alias.scope !1, !noalias !4
; CHECK-NEXT: call void @llvm.memcpy.p3.p3.i32(ptr addrspace(3) align 2 %dynamic, ptr addrspace(3) align 2 getelementptr inbounds (%llvm.amdgcn.kernel.k187.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.k187.lds, i32 0, i32 1), i32 2, i1 false), !alias.scope !4, !noalias !1
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

@k187.lds2 = internal addrspace(3) global [128 x [2 x i16]] poison, align 2
@k187.lds3 = internal addrspace(3) global [128 x [2 x i16]] poison, align 2

define amdgpu_kernel void @k187(ptr addrspace(3) %dynamic) #0 {
entry:
  call void @llvm.memcpy.p3.p3.i64(ptr addrspace(3) align 2 @k187.lds2, ptr addrspace(3) align 2 %dynamic, i64 4, i1 false)
  call void @llvm.memcpy.p3.p3.i32(ptr addrspace(3) align 2 %dynamic, ptr addrspace(3) align 2 @k187.lds3, i32 2, i1 false)
  ret void
}

declare void @llvm.memcpy.p3.p3.i64(ptr addrspace(3), ptr addrspace(3), i64, i1)

declare void @llvm.memcpy.p3.p3.i32(ptr addrspace(3), ptr addrspace(3), i32, i1)

attributes #0 = { "target-cpu"="gfx942" }
