; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-buffer-fat-pointers < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %slot = getelementptr i160, ptr addrspace(1) %out, i32 %i
; CHECK-NEXT: store i32 1, ptr addrspace(1) %slot, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %i) #0 {
  %slot = getelementptr ptr addrspace(7), ptr addrspace(1) %out, i32 %i
  store i32 1, ptr addrspace(1) %slot, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx600" }
