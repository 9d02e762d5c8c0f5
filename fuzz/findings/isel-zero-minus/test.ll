; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dword s2, s[8:9], 0x8
; CHECK-NEXT: s_load_dwordx2 s[0:1], s[8:9], 0x0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_lshr_b32 s3, s2, 16
; CHECK-NEXT: v_max_f16_e64 v1, s2, s2
; CHECK-NEXT: v_max_f16_e64 v1, v1, -s3
; CHECK-NEXT: global_store_short v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1010374(ptr addrspace(1) %out, half %a2, half %a3) #0 {
entry:
  %0 = fsub half 0xH0000, %a3
  %1 = call half @llvm.maxnum.f16(half %a2, half %0)
  store half %1, ptr addrspace(1) %out, align 2
  ret void
}

declare half @llvm.maxnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx900" }
