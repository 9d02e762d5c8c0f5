; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dword s2, s[4:5], 0x8
; CHECK-NEXT: s_load_dwordx2 s[0:1], s[4:5], 0x0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_and_b32 s2, s2, 0xff
; CHECK-NEXT: s_flbit_i32_b32 s2, s2
; CHECK-NEXT: v_mov_b32_e32 v1, s2
; CHECK-NEXT: global_store_byte v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1010534(ptr addrspace(1) %out, i8 %a2) #0 {
entry:
  %0 = call i8 @llvm.ctlz.i8(i8 %a2, i1 false)
  %1 = icmp eq i8 %a2, 0
  %2 = select i1 %1, i8 -1, i8 %0
  store i8 %2, ptr addrspace(1) %out, align 1
  ret void
}

declare i8 @llvm.ctlz.i8(i8, i1)

attributes #0 = { "target-cpu"="gfx942" }
