; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=separate-const-offset-from-gep < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = sext i8 %a3 to i64
; CHECK-NEXT: %1 = getelementptr i32, ptr addrspace(1) %entries, i64 %0
; CHECK-NEXT: %2 = getelementptr i8, ptr addrspace(1) %1, i64 36
; CHECK-NEXT: %3 = load i32, ptr addrspace(1) %2, align 4
; CHECK-NEXT: store i32 %3, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k20(ptr addrspace(1) %out, ptr addrspace(1) %entries, i8 %a3) #0 {
entry:
  %0 = add i8 %a3, 9
  %1 = sext i8 %0 to i64
  %2 = getelementptr inbounds i32, ptr addrspace(1) %entries, i64 %1
  %3 = load i32, ptr addrspace(1) %2, align 4
  store i32 %3, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
