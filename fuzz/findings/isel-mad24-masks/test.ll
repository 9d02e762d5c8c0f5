; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_b128 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_and_b32_e32 v0, 0x3ff, v0
; CHECK-NEXT: v_mov_b32_e32 v2, 0
; CHECK-NEXT: s_wait_kmcnt 0x0
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_2)
; CHECK-NEXT: v_mad_co_u64_u32 v[0:1], null, v0, 44, s[2:3]
; CHECK-NEXT: global_load_b64 v[0:1], v[0:1], off
; CHECK-NEXT: s_wait_loadcnt 0x0
; CHECK-NEXT: v_mad_co_u64_u32 v[0:1], null, 0xffffff, v0, v[0:1]
; CHECK-NEXT: global_store_b64 v2, v[0:1], s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1007519(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [44 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load i64, ptr addrspace(4) %inputs, align 4
  %1 = and i64 %0, 16777215
  %2 = mul i64 %1, 16777215
  %3 = add i64 %0, %2
  store i64 %3, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
