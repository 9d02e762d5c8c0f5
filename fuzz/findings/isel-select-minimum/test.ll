; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx4 s[0:3], s[8:9], 0x10
; CHECK-NEXT: s_load_dwordx2 s[4:5], s[8:9], 0x0
; CHECK-NEXT: v_mov_b32_e32 v3, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_max_f32_e64 v0, s2, s2
; CHECK-NEXT: v_max_f32_e64 v1, s1, s1
; CHECK-NEXT: v_min_f32_e32 v2, 0, v0
; CHECK-NEXT: v_max_f32_e64 v0, s0, s0
; CHECK-NEXT: v_min_f32_e32 v1, 0, v1
; CHECK-NEXT: v_min_f32_e32 v0, 1.0, v0
; CHECK-NEXT: global_store_dwordx3 v3, v[0:2], s[4:5]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k107217(ptr addrspace(1) %out, <3 x float> %a6) #0 {
entry:
  %0 = fcmp olt <3 x float> %a6, <float 1.000000e+00, float 0.000000e+00, float 0.000000e+00>
  %1 = select <3 x i1> %0, <3 x float> %a6, <3 x float> <float 1.000000e+00, float 0.000000e+00, float 0.000000e+00>
  store <3 x float> %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
