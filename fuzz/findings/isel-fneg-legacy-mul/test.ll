; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_clause 0x1
; CHECK-NEXT: s_load_b32 s2, s[4:5], 0x8
; CHECK-NEXT: s_load_b64 s[0:1], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_mul_dx9_zero_f32_e64 v1, s2, -s2
; CHECK-NEXT: global_store_b32 v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k140727(ptr addrspace(1) %out, float %a2) #0 {
entry:
  %0 = call float @llvm.amdgcn.fmul.legacy(float %a2, float %a2)
  %1 = fneg float %0
  store float %1, ptr addrspace(1) %out, align 4
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

attributes #0 = { "target-cpu"="gfx1100" }
