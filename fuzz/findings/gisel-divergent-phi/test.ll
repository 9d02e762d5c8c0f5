; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -global-isel < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dword s0, s[4:5], 0x8
; CHECK-NEXT: v_and_b32_e32 v0, 0x3ff, v0
; CHECK-NEXT: s_mov_b32 s2, 1
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_cmp_ge_u32_e32 vcc, s0, v0
; CHECK-NEXT: s_and_saveexec_b64 s[0:1], vcc
; CHECK: s_mov_b32 s2, 0
; CHECK: s_or_b64 exec, exec, s[0:1]
; CHECK-NEXT: s_load_dwordx2 s[0:1], s[4:5], 0x0
; CHECK-NEXT: v_lshlrev_b32_e32 v0, 4, v0
; CHECK-NEXT: v_mov_b32_e32 v1, s2
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: global_store_dword v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1000383(ptr addrspace(1) %out, i32 %n) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [16 x i8], ptr addrspace(1) %out, i32 %item
  %0 = icmp uge i32 %n, %item
  br i1 %0, label %bb.2, label %bb.3

bb.2:
  br label %bb.3

bb.3:
  %1 = phi i32 [ 0, %bb.2 ], [ 1, %entry ]
  store i32 %1, ptr addrspace(1) %results, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
