; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx4 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_and_b32_e32 v0, 0x3ff, v0
; CHECK-NEXT: v_lshlrev_b32_e32 v0, 5, v0
; CHECK-NEXT: v_mov_b32_e32 v2, 8
; CHECK-NEXT: v_mov_b32_e32 v1, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: global_load_ushort v0, v0, s[2:3]
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: v_lshlrev_b32_sdwa v2, v2, sext(v0) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_1
; CHECK-NEXT: global_store_dword v1, v2, s[0:1]
; CHECK-NEXT: global_store_short v1, v0, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1005408(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [32 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load i16, ptr addrspace(4) %inputs, align 4
  %1 = ashr i16 %0, 8
  %2 = zext i16 %1 to i32
  %3 = shl i32 %2, 8
  store i32 %3, ptr addrspace(1) %out, align 4
  store i16 %0, ptr addrspace(1) %out, align 2
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx942" }
