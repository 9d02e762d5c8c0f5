; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-buffer-fat-pointers < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 512, i32 159744)
; CHECK-NEXT: call void @llvm.amdgcn.raw.ptr.buffer.store.v3f32(<3 x float> zeroinitializer, ptr addrspace(8) align 16 %0, i32 0, i32 0, i32 0)
; CHECK-NEXT: call void @llvm.amdgcn.raw.ptr.buffer.store.v3f32(<3 x float> zeroinitializer, ptr addrspace(8) align 4 %0, i32 12, i32 0, i32 0)
; CHECK-NEXT: call void @llvm.amdgcn.raw.ptr.buffer.store.v3f32(<3 x float> zeroinitializer, ptr addrspace(8) align 8 %0, i32 24, i32 0, i32 0)
; CHECK-NEXT: call void @llvm.amdgcn.raw.ptr.buffer.store.v3f32(<3 x float> zeroinitializer, ptr addrspace(8) align 4 %0, i32 36, i32 0, i32 0)
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k65(ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 512, i32 159744)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  store [1 x [4 x <3 x float>]] zeroinitializer, ptr addrspace(7) %1, align 16
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx90a" }
