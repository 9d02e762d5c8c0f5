; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-annotate-uniform < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = call i32 @llvm.amdgcn.ds.permute(i32 0, i32 %a4)
; CHECK-NEXT: %1 = getelementptr i8, ptr addrspace(1) %table, i32 %0, !amdgpu.uniform !0
; CHECK-NEXT: %2 = load i8, ptr addrspace(1) %1, align 1, !amdgpu.noclobber !0
; CHECK-NEXT: store i8 %2, ptr addrspace(1) %out, align 1
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k26(ptr addrspace(1) %out, ptr addrspace(1) %table, i32 %a4) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.ds.permute(i32 0, i32 %a4)
  %1 = getelementptr i8, ptr addrspace(1) %table, i32 %0
  %2 = load i8, ptr addrspace(1) %1, align 1
  store i8 %2, ptr addrspace(1) %out, align 1
  ret void
}

declare i32 @llvm.amdgcn.ds.permute(i32, i32)

attributes #0 = { "target-cpu"="gfx1030" }
