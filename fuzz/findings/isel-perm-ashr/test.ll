; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx4 s[0:3], s[4:5], 0x8
; CHECK-NEXT: s_load_dwordx2 s[6:7], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v1, 0xc0c0500
; CHECK-NEXT: v_mov_b32_e32 v2, 0xc0c0000
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_and_b32 s2, s2, 0xffff
; CHECK-NEXT: v_perm_b32 v1, s1, s1, v1
; CHECK-NEXT: v_perm_b32 v2, s0, s0, v2
; CHECK-NEXT: v_dot4_u32_u8 v1, v2, v1, s2
; CHECK-NEXT: s_nop 2
; CHECK-NEXT: global_store_short v0, v1, s[6:7]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1001258(ptr addrspace(1) %out, i8 %a5, i32 %a6, i16 %a4) #0 {
entry:
  %0 = ashr i32 %a6, 8
  %1 = zext i8 %a5 to i16
  %2 = ashr i32 %0, 24
  %3 = trunc i32 %2 to i8
  %4 = zext i8 %3 to i32
  %5 = trunc i32 %4 to i16
  %6 = mul i16 %1, %5
  %7 = add i16 %6, %a4
  %8 = trunc i32 %0 to i8
  %9 = zext i8 %8 to i32
  %10 = trunc i32 %9 to i16
  %11 = mul i16 %1, %10
  %12 = add i16 %11, %7
  store i16 %12, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
