; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-kernel-arguments < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %k4.kernarg.segment = call nonnull align 16 dereferenceable(272) ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
; CHECK-NEXT: %out.kernarg.offset = getelementptr inbounds i8, ptr addrspace(4) %k4.kernarg.segment, i64 0
; CHECK-NEXT: %out.load = load ptr addrspace(1), ptr addrspace(4) %out.kernarg.offset, align 16, !invariant.load !0
; CHECK-NEXT: %arg.kernarg.offset.align.down = getelementptr inbounds i8, ptr addrspace(4) %k4.kernarg.segment, i64 8
; CHECK-NEXT: %0 = load i32, ptr addrspace(4) %arg.kernarg.offset.align.down, align 8, !invariant.load !0, !noundef !0
; CHECK-NEXT: %1 = trunc i32 %0 to i16
; CHECK-NEXT: %arg.load = bitcast i16 %1 to half
; CHECK-NEXT: store half %arg.load, ptr addrspace(1) %out.load, align 2
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k4(ptr addrspace(1) %out, half noundef %arg) #0 {
entry:
  store half %arg, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
