; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O0 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_load_dwordx2 s[0:1], s[4:5], 0x0
; CHECK-NEXT: s_load_dword s2, s[4:5], 0x8
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_and_b32 s3, 1, s2
; CHECK-NEXT: s_bfe_i32 s2, s2, 0x80008
; CHECK-NEXT: s_cmp_eq_u32 s3, 1
; CHECK-NEXT: s_mov_b32 s4, -7
; CHECK-NEXT: s_mov_b32 s3, 3
; CHECK-NEXT: s_cselect_b32 s3, s3, s4
; CHECK-NEXT: v_cvt_f32_u32_e64 v3, s3
; CHECK-NEXT: v_rcp_f32_e64 v1, v3
; CHECK-NEXT: v_cvt_f32_u32_e64 v2, s2
; CHECK-NEXT: v_mul_f32_e64 v1, v2, v1
; CHECK-NEXT: v_trunc_f32_e64 v1, v1
; CHECK-NEXT: v_fma_f32 v2, -v1, v3, v2
; CHECK-NEXT: v_cmp_ge_f32_e64 s[4:5], |v2|, v3
; CHECK-NEXT: s_mov_b32 s3, 0
; CHECK-NEXT: s_mov_b32 s2, 1
; CHECK-NEXT: s_and_b64 s[4:5], s[4:5], exec
; CHECK-NEXT: s_cselect_b32 s2, s2, s3
; CHECK-NEXT: v_cvt_u32_f32_e64 v1, v1
; CHECK-NEXT: v_add_u32_e64 v1, v1, s2
; CHECK-NEXT: s_mov_b32 s2, 0x7f
; CHECK-NEXT: v_and_b32_e64 v1, v1, s2
; CHECK-NEXT: global_store_dword v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1013611(ptr addrspace(1) %out, i1 %a2, i8 %a3) #0 {
entry:
  %0 = sext i8 %a3 to i32
  %1 = select i1 %a2, i32 3, i32 -7
  %2 = udiv i32 %0, %1
  store i32 %2, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
