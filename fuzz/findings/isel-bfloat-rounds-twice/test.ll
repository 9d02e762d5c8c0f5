; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_b128 s[0:3], s[4:5], 0x0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_cvt_f32_u32_e32 v0, s2
; CHECK-NEXT: v_cvt_f32_u32_e32 v1, s3
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
; CHECK-NEXT: v_bfe_u32 v2, v0, 16, 1
; CHECK-NEXT: v_bfe_u32 v3, v1, 16, 1
; CHECK-NEXT: v_or_b32_e32 v4, 0x400000, v0
; CHECK-NEXT: v_cmp_u_f32_e32 vcc, v0, v0
; CHECK-NEXT: v_or_b32_e32 v5, 0x400000, v1
; CHECK-NEXT: v_add_nc_u32_e32 v2, v2, v0
; CHECK-NEXT: v_add_nc_u32_e32 v3, v3, v1
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
; CHECK-NEXT: v_add_nc_u32_e32 v2, 0x7fff, v2
; CHECK-NEXT: v_add_nc_u32_e32 v3, 0x7fff, v3
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_3)
; CHECK-NEXT: v_cndmask_b32_e32 v0, v2, v4, vcc
; CHECK-NEXT: v_cmp_u_f32_e32 vcc, v1, v1
; CHECK-NEXT: s_waitcnt_depctr depctr_va_vcc(0)
; CHECK-NEXT: v_mov_b32_e32 v2, 0
; CHECK-NEXT: v_lshrrev_b32_e32 v0, 16, v0
; CHECK-NEXT: v_cndmask_b32_e32 v1, v3, v5, vcc
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
; CHECK-NEXT: v_and_b32_e32 v0, 0xffff, v0
; CHECK-NEXT: v_lshrrev_b32_e32 v1, 16, v1
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_1)
; CHECK-NEXT: v_lshl_or_b32 v0, v1, 16, v0
; CHECK-NEXT: global_store_b32 v2, v0, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1009444(ptr addrspace(1) %out, <2 x i32> %a2) #0 {
entry:
  %0 = uitofp <2 x i32> %a2 to <2 x bfloat>
  store <2 x bfloat> %0, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize64,-real-true16" }
