; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx4 s[0:3], s[8:9], 0x0
; CHECK-NEXT: v_and_b32_e32 v2, 0x3ff, v0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_mov_b32_e32 v0, s2
; CHECK-NEXT: v_mov_b32_e32 v1, s3
; CHECK-NEXT: v_mad_u64_u32 v[0:1], s[2:3], v2, 60, v[0:1]
; CHECK-NEXT: global_load_dword v3, v[0:1], off
; CHECK-NEXT: v_mov_b32_e32 v0, s0
; CHECK-NEXT: v_mov_b32_e32 v1, s1
; CHECK-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v2, 24, v[0:1]
; CHECK-NEXT: v_bfrev_b32_e32 v2, 1
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: v_med3_f32 v2, 0.5, v2, -v3
; CHECK-NEXT: global_store_dword v[0:1], v2, off
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1000260(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [24 x i8], ptr addrspace(1) %out, i32 %0
  %inputs = getelementptr [60 x i8], ptr addrspace(1) %in, i32 %0
  %1 = load float, ptr addrspace(1) %inputs, align 4
  %2 = call float @llvm.amdgcn.fmed3.f32(float -5.000000e-01, float 0.000000e+00, float %1)
  %3 = fneg float %2
  store float %3, ptr addrspace(1) %results, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

declare float @llvm.amdgcn.fmed3.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx90a" }
