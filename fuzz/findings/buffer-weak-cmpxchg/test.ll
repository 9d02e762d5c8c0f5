; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-buffer-fat-pointers < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 384, i32 159744)
; CHECK-NEXT: fence syncscope("agent") release
; CHECK-NEXT: %1 = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap.i32(i32 0, i32 0, ptr addrspace(8) align 4 %0, i32 0, i32 0, i32 0)
; CHECK-NEXT: fence syncscope("agent") acquire
; CHECK-NEXT: %2 = insertvalue { i32, i1 } poison, i32 %1, 0
; CHECK-NEXT: store { i32, i1 } %2, ptr addrspace(1) %out, align 1
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k105(ptr addrspace(1) %out, ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 384, i32 159744)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  %2 = cmpxchg weak ptr addrspace(7) %1, i32 0, i32 0 syncscope("agent") seq_cst monotonic, align 4
  store { i32, i1 } %2, ptr addrspace(1) %out, align 1
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx942" }
