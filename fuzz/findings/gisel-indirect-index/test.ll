; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -global-isel < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_bfe_u32 s1, s15, 0x80008
; CHECK-NEXT: s_lshl_b32 s1, s1, 8
; CHECK-NEXT: s_and_b32 s0, s0, 0xffff00ff
; CHECK-NEXT: s_or_b32 s0, s0, s1
; CHECK-NEXT: s_bfe_u32 s1, s15, 0x80010
; CHECK-NEXT: s_lshl_b32 s1, s1, 16
; CHECK-NEXT: s_and_b32 s0, s0, 0xff00ffff
; CHECK-NEXT: s_or_b32 s0, s0, s1
; CHECK-NEXT: s_lshr_b32 s1, s15, 24
; CHECK-NEXT: s_lshl_b32 s1, s1, 24
; CHECK-NEXT: s_and_b32 s0, s0, 0xffffff
; CHECK-NEXT: s_or_b32 s11, s0, s1
; CHECK-NEXT: s_and_b32 s1, s1, 0xff
; CHECK-NEXT: s_and_b32 s0, s0, 0xff
; CHECK-NEXT: s_lshl_b32 s1, s1, 8
; CHECK-NEXT: s_or_b32 s0, s0, s1
; CHECK-NEXT: s_and_b32 s1, s2, 0xff
; CHECK-NEXT: s_and_b32 s2, s3, 0xff
; CHECK-NEXT: s_lshl_b32 s2, s2, 8
; CHECK-NEXT: s_and_b32 s3, s5, 0xff
; CHECK-NEXT: s_or_b32 s1, s1, s2
; CHECK-NEXT: s_and_b32 s2, s4, 0xff
; CHECK-NEXT: s_lshl_b32 s3, s3, 8
; CHECK-NEXT: s_and_b32 s12, s7, 0xff
; CHECK-NEXT: s_or_b32 s2, s2, s3
; CHECK-NEXT: s_and_b32 s3, s6, 0xff
; CHECK-NEXT: s_lshl_b32 s12, s12, 8
; CHECK-NEXT: s_and_b32 s13, s9, 0xff
; CHECK-NEXT: s_or_b32 s3, s3, s12
; CHECK-NEXT: s_and_b32 s12, s8, 0xff
; CHECK-NEXT: s_lshl_b32 s13, s13, 8
; CHECK-NEXT: s_and_b32 s14, s11, 0xff
; CHECK-NEXT: s_or_b32 s12, s12, s13
; CHECK-NEXT: s_and_b32 s13, s10, 0xff
; CHECK-NEXT: s_lshl_b32 s14, s14, 8
; CHECK-NEXT: s_or_b32 s13, s13, s14
; CHECK-NEXT: s_and_b32 s15, s13, 0xff
; CHECK-NEXT: s_and_b32 s14, s12, 0xff
; CHECK-NEXT: s_lshl_b32 s15, s15, 8
; CHECK-NEXT: s_or_b32 s14, s14, s15
; CHECK-NEXT: s_and_b32 s15, s14, 0xff
; CHECK-NEXT: s_lshl_b32 s1, s1, 16
; CHECK-NEXT: s_and_b32 s19, s15, 0xff
; CHECK-NEXT: s_or_b32 s0, s0, s1
; CHECK-NEXT: s_lshl_b32 s1, s3, 16
; CHECK-NEXT: s_lshl_b32 s19, s19, 8
; CHECK-NEXT: s_or_b32 s1, s2, s1
; CHECK-NEXT: s_lshl_b32 s2, s13, 16
; CHECK-NEXT: s_or_b32 s15, s15, s19
; CHECK-NEXT: s_or_b32 s2, s12, s2
; CHECK-NEXT: s_lshr_b32 s12, s18, 4
; CHECK-NEXT: s_lshl_b32 s3, s15, 16
; CHECK-NEXT: s_lshl_b32 m0, s12, 1
; CHECK-NEXT: s_or_b32 s3, s14, s3
; CHECK-NEXT: s_movrels_b64 s[12:13], s[0:1]
; CHECK-NEXT: s_movrels_b64 s[14:15], s[2:3]
; CHECK-NEXT: v_mov_b64_e32 v[0:1], s[12:13]
; CHECK-NEXT: v_mov_b64_e32 v[2:3], s[14:15]
; CHECK-NEXT: global_store_dwordx4 v4, v[0:3], s[16:17]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k2012421(ptr addrspace(1) %out, i32 %a5, <8 x i32> %a3) #0 {
entry:
  %0 = alloca [48 x i8], align 16, addrspace(5)
  %1 = getelementptr i8, ptr addrspace(5) %0, i32 16
  store <8 x i32> %a3, ptr addrspace(5) %1, align 16
  %2 = getelementptr i8, ptr addrspace(5) %0, i32 %a5
  %3 = load <4 x i32>, ptr addrspace(5) %2, align 16
  store <4 x i32> %3, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
