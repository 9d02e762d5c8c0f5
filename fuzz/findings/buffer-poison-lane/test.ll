; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-buffer-fat-pointers < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 2048, i32 822243328)
; CHECK-NEXT: %1 = insertelement <2 x i8> poison, i8 0, i32 0
; CHECK-NEXT: %.legal = bitcast <2 x i8> %1 to i16
; CHECK-NEXT: call void @llvm.amdgcn.raw.ptr.buffer.store.i16(i16 %.legal, ptr addrspace(8) align 1 %0, i32 0, i32 0, i32 0)
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k17(ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 2048, i32 822243328)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  %2 = insertelement <2 x i8> poison, i8 0, i32 0
  store <2 x i8> %2, ptr addrspace(7) %1, align 1
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx1030" }
