; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx4 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_bfe_u32 v2, v0, 20, 10
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_mov_b32_e32 v0, s2
; CHECK-NEXT: v_mov_b32_e32 v1, s3
; CHECK-NEXT: v_mad_u64_u32 v[0:1], s[2:3], v2, 36, v[0:1]
; CHECK-NEXT: global_load_dwordx2 v[0:1], v[0:1], off
; CHECK-NEXT: v_mov_b32_e32 v2, 0
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: v_mov_b32_e32 v1, v1
; CHECK-NEXT: v_or_b32_e32 v0, 0x100, v0
; CHECK-NEXT: global_store_dwordx2 v2, v[0:1], s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1006435(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.z()
  %inputs = getelementptr [36 x i8], ptr addrspace(1) %in, i32 %0
  %1 = load <2 x i32>, ptr addrspace(1) %inputs, align 4
  %2 = or <2 x i32> %1, <i32 256, i32 -1>
  store <2 x i32> %2, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.z()

attributes #0 = { "target-cpu"="gfx942" }
