; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_b128 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v1, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_lshr_b32 s4, s2, 16
; CHECK-NEXT: s_and_b32 s2, s2, 0xffff
; CHECK-NEXT: s_lshr_b32 s5, s3, 16
; CHECK-NEXT: s_and_b32 s3, s3, 0xffff
; CHECK-NEXT: s_lshr_b32 s2, s2, 0x80008
; CHECK-NEXT: s_lshr_b32 s4, s4, 8
; CHECK-NEXT: s_lshr_b32 s3, s3, 0x80008
; CHECK-NEXT: s_lshr_b32 s5, s5, 8
; CHECK-NEXT: s_pack_ll_b32_b16 s2, s2, s4
; CHECK-NEXT: s_pack_ll_b32_b16 s3, s3, s5
; CHECK-NEXT: s_and_b32 s2, s2, 0xff
; CHECK-NEXT: s_and_b32 s3, s3, 0xff
; CHECK-NEXT: s_lshl_b32 s4, s2, 8
; CHECK-NEXT: s_lshl_b32 s5, s3, 16
; CHECK-NEXT: s_or_b32 s2, s2, s4
; CHECK-NEXT: s_lshl_b32 s3, s3, 24
; CHECK-NEXT: s_or_b32 s2, s2, s5
; CHECK-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; CHECK-NEXT: s_or_b32 s2, s2, s3
; CHECK-NEXT: v_mov_b32_e32 v0, s2
; CHECK-NEXT: global_store_b32 v1, v0, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1003379(ptr addrspace(1) %out, <4 x i16> %n.3) #0 {
entry:
  %0 = lshr <4 x i16> %n.3, splat (i16 8)
  %1 = trunc <4 x i16> %0 to <4 x i8>
  store <4 x i8> %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
