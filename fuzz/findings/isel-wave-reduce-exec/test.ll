; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: v_bfe_u32 v0, v0, 10, 10
; CHECK-NEXT: v_cmp_ne_u32_e32 vcc, 1, v0
; CHECK-NEXT: s_and_saveexec_b64 s[0:1], vcc
; CHECK-NEXT: s_load_dword s6, s[4:5], 0x8
; CHECK-NEXT: s_load_dwordx2 s[2:3], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_mov_b64 s[4:5], exec
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_and_b32 s8, 1, s6
; CHECK-NEXT: s_cselect_b64 s[6:7], -1, 0
; CHECK-NEXT: s_xor_b64 s[6:7], s[6:7], -1
; CHECK-NEXT: s_cmp_eq_u32 s8, 1
; CHECK-NEXT: v_cndmask_b32_e64 v1, 0, 1, s[6:7]
; CHECK-NEXT: s_cselect_b64 vcc, -1, 0
; CHECK-NEXT: s_mov_b32 s6, 0
; CHECK: s_ff1_i32_b64 s7, s[4:5]
; CHECK-NEXT: v_readlane_b32 s8, v1, s7
; CHECK-NEXT: s_bitset0_b64 s[4:5], s7
; CHECK-NEXT: s_or_b32 s6, s6, s8
; CHECK-NEXT: s_cmp_lg_u64 s[4:5], 0
; CHECK-NEXT: s_cbranch_scc1 .LBB0_1
; CHECK: s_or_b64 exec, exec, s[0:1]
; CHECK-NEXT: v_mov_b32_e32 v2, s6
; CHECK-NEXT: v_cndmask_b32_e32 v1, v1, v2, vcc
; CHECK-NEXT: global_store_dword v0, v1, s[2:3]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k119678(ptr addrspace(1) %out, i1 %a7) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.y()
  %1 = call i64 @llvm.amdgcn.ballot.i64(i1 %a7)
  %2 = icmp eq i64 %1, 0
  %3 = zext i1 %2 to i32
  switch i32 %0, label %bb.1 [
    i32 1, label %bb.5
  ]

bb.1:
  br i1 false, label %bb.5, label %bb.5

bb.5:
  %4 = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %3, i32 0)
  %5 = select i1 %a7, i32 %4, i32 %3
  store i32 %5, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.y()

declare i64 @llvm.amdgcn.ballot.i64(i1)

declare i32 @llvm.amdgcn.wave.reduce.or.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx942" }
