; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_b128 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: global_load_u16 v1, v0, s[2:3]
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: v_max_i16_e64_dpp v1, v1, 0 row_share:5 row_mask:0xf bank_mask:0xf bound_ctrl:1
; CHECK-NEXT: global_store_b16 v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k2011399(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = call i16 @llvm.amdgcn.update.dpp.i16(i16 0, i16 0, i32 341, i32 15, i32 15, i1 true)
  %1 = load i16, ptr addrspace(1) %in, align 4
  %2 = call i16 @llvm.smax.i16(i16 %1, i16 %0)
  store i16 %2, ptr addrspace(1) %out, align 2
  ret void
}

declare i16 @llvm.amdgcn.update.dpp.i16(i16, i16, i32, i32, i32, i1)

declare i16 @llvm.smax.i16(i16, i16)

attributes #0 = { "target-cpu"="gfx1100" "target-features"="-real-true16" }
