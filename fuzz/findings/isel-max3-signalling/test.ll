; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dword s2, s[4:5], 0x8
; CHECK-NEXT: s_load_dwordx2 s[0:1], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v1, 0x7bff
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_max3_f16 v1, s2, v1, 0
; CHECK-NEXT: global_store_short v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1088(ptr addrspace(1) %out, i16 %a3) #0 {
entry:
  %0 = bitcast i16 %a3 to half
  %1 = call half @llvm.maximumnum.f16(half 0xH7BFF, half %0)
  %2 = call half @llvm.maximumnum.f16(half %1, half 0xH0000)
  store half %2, ptr addrspace(1) %out, align 2
  ret void
}

declare half @llvm.maximumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx942" }
