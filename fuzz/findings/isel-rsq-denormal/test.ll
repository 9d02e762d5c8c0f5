; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_b128 s[0:3], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v1, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_load_b32 s2, s[2:3], 0x0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_rsq_f32_e32 v0, s2
; CHECK-NEXT: s_waitcnt_depctr depctr_va_vdst(0)
; CHECK-NEXT: v_xor_b32_e32 v0, 0x80000000, v0
; CHECK-NEXT: global_store_b32 v1, v0, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1007574(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = load float, ptr addrspace(1) %in, align 4
  %1 = call float @llvm.sqrt.f32(float %0)
  %2 = fdiv arcp float -1.000000e+00, %1
  store float %2, ptr addrspace(1) %out, align 4
  ret void
}

declare float @llvm.sqrt.f32(float)

attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize64,+real-true16" }
