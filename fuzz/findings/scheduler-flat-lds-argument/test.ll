; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dword s2, s[8:9], 0x8
; CHECK-NEXT: s_add_u32 flat_scratch_lo, s12, s17
; CHECK-NEXT: s_addc_u32 flat_scratch_hi, s13, 0
; CHECK-NEXT: s_mov_b64 s[0:1], src_shared_base
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_cmp_lg_u32 s2, -1
; CHECK-NEXT: s_cselect_b32 s0, s2, 0
; CHECK-NEXT: s_cselect_b32 s1, s1, 0
; CHECK-NEXT: s_add_u32 s0, s0, 3
; CHECK-NEXT: s_addc_u32 s1, s1, 0
; CHECK-NEXT: v_pk_mov_b32 v[0:1], s[0:1], s[0:1] op_sel:[0,1]
; CHECK-NEXT: flat_load_ubyte v2, v[0:1]
; CHECK-NEXT: s_load_dwordx2 s[0:1], s[8:9], 0x0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: v_mov_b32_e32 v1, s2
; CHECK-NEXT: ds_write_b8 v1, v0 offset:3
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_pk_mov_b32 v[0:1], s[0:1], s[0:1] op_sel:[0,1]
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: flat_store_byte v[0:1], v2
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k100345(ptr %out, ptr addrspace(3) %dynamic) #0 {
entry:
  %0 = getelementptr i8, ptr addrspace(3) %dynamic, i32 3
  store i8 0, ptr addrspace(3) %0, align 1
  %1 = addrspacecast ptr addrspace(3) %dynamic to ptr
  %2 = getelementptr [4 x i8], ptr %1, i32 0, i32 3
  %3 = load i8, ptr %2, align 1
  store i8 %3, ptr %out, align 1
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
