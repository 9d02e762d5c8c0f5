; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT: v_mov_b32_e32 v0, 14
; CHECK-NEXT: s_trap 2
; CHECK-NEXT: ds_write_b32 v0, v0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_setpc_b64 s[30:31]

target triple = "amdgcn-amd-amdhsa"

@k1008124.lds3 = internal addrspace(3) global [64 x [1 x i32]] poison, align 4

define amdgpu_kernel void @k1008124() #0 {
entry:
  %0 = call float @k1008124.f2()
  ret void
}

define internal float @k1008124.f2() #0 {
entry:
  store [1 x i32] [i32 14], ptr addrspace(3) @k1008124.lds3, align 4
  ret float 0.000000e+00
}

attributes #0 = { "target-cpu"="gfx942" }
