; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_clause 0x1
; CHECK-NEXT: s_load_b32 s2, s[4:5], 0x8
; CHECK-NEXT: s_load_b64 s[0:1], s[4:5], 0x0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_and_b32 s2, 0xffff, s2
; CHECK-NEXT: s_delay_alu instid0(SALU_CYCLE_1)
; CHECK-NEXT: v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, s2
; CHECK-NEXT: global_store_b32 v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1006237(ptr addrspace(1) %out, <2 x half> %a4) #0 {
entry:
  %0 = insertelement <2 x half> %a4, half 0xH8000, i32 1
  store <2 x half> %0, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
