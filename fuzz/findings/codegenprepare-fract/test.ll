; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-codegenprepare < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %0 = extractelement <2 x float> %a3, i64 0
; CHECK-NEXT: %1 = extractelement <2 x float> %a3, i64 1
; CHECK-NEXT: %2 = call float @llvm.amdgcn.fract.f32(float %0)
; CHECK-NEXT: %3 = call float @llvm.amdgcn.fract.f32(float %1)
; CHECK-NEXT: %4 = insertelement <2 x float> poison, float %2, i64 0
; CHECK-NEXT: %5 = insertelement <2 x float> %4, float %3, i64 1
; CHECK-NEXT: store <2 x float> %5, ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k40(ptr addrspace(1) %out, <2 x float> %a3) #0 {
entry:
  %0 = call <2 x float> @llvm.floor.v2f32(<2 x float> %a3)
  %1 = fsub <2 x float> %a3, %0
  %2 = call <2 x float> @llvm.minnum.v2f32(<2 x float> %1, <2 x float> splat (float 0x3FEFFFFFE0000000))
  %3 = fcmp uno <2 x float> %a3, zeroinitializer
  %4 = select <2 x i1> %3, <2 x float> %a3, <2 x float> %2
  store <2 x float> %4, ptr addrspace(1) %out, align 4
  ret void
}

declare <2 x float> @llvm.floor.v2f32(<2 x float>)

declare <2 x float> @llvm.minnum.v2f32(<2 x float>, <2 x float>)

attributes #0 = { "target-cpu"="gfx1100" }
