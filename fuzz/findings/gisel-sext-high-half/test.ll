; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -global-isel < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx4 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_and_b32_e32 v2, 0x3ff, v0
; CHECK-NEXT: v_mad_u64_u32 v[0:1], s[4:5], v2, 12, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_mov_b64_e32 v[2:3], s[2:3]
; CHECK-NEXT: v_add_co_u32_e32 v0, vcc, v2, v0
; CHECK-NEXT: v_mov_b32_e32 v2, 0
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: v_addc_co_u32_e32 v1, vcc, v3, v1, vcc
; CHECK-NEXT: global_load_dwordx2 v[0:1], v[0:1], off
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: v_bfe_i32 v1, v0, 0, 1
; CHECK-NEXT: global_store_dwordx2 v2, v[0:1], s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1008056(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [12 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load <8 x i8>, ptr addrspace(4) %inputs, align 4
  %1 = bitcast <8 x i8> %0 to <2 x i32>
  %2 = bitcast <2 x i32> %1 to i64
  %3 = shl i64 %2, 31
  %4 = ashr i64 %3, 31
  store i64 %4, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
