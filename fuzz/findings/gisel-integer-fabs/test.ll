; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 -global-isel < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_b128 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_and_b32_e32 v2, 0x3ff, v0
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_1)
; CHECK-NEXT: v_mad_co_u64_u32 v[0:1], null, v2, 12, 0
; CHECK-NEXT: s_wait_kmcnt 0x0
; CHECK-NEXT: v_dual_mov_b32 v2, s2 :: v_dual_mov_b32 v3, s3
; CHECK-NEXT: v_add_co_u32 v0, vcc_lo, v2, v0
; CHECK-NEXT: s_delay_alu instid0(VALU_DEP_1)
; CHECK-NEXT: v_add_co_ci_u32_e64 v1, null, v3, v1, vcc_lo
; CHECK-NEXT: global_load_u16 v0, v[0:1], off
; CHECK-NEXT: v_mov_b32_e32 v1, 0
; CHECK-NEXT: s_wait_loadcnt 0x0
; CHECK-NEXT: v_sub_nc_u16 v0, 0, v0
; CHECK-NEXT: global_store_b16 v1, v0, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k2009395(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [12 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load i16, ptr addrspace(4) %inputs, align 4
  %1 = bitcast i16 %0 to half
  %2 = call half @llvm.fabs.f16(half %1)
  %3 = bitcast half %2 to i16
  %4 = sub i16 0, %3
  store i16 %4, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

declare half @llvm.fabs.f16(half)

attributes #0 = { "target-cpu"="gfx1201" }
