; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx4 s[0:3], s[4:5], 0x0
; CHECK-NEXT: s_mov_b32 s7, 0x27000
; CHECK-NEXT: s_mov_b32 s6, 12
; CHECK-NEXT: v_mov_b32_e32 v0, 7
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_and_b32 s5, s3, 0xffff
; CHECK-NEXT: s_mov_b32 s4, s2
; CHECK-NEXT: buffer_store_byte v0, off, s[4:7], 0
; CHECK-NEXT: buffer_load_sbyte v1, off, s[4:7], 0
; CHECK-NEXT: v_mov_b32_e32 v0, 0
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: global_store_dword v0, v1, s[0:1]
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1010460(ptr addrspace(1) %out, ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 12, i32 159744)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  %2 = load i8, ptr addrspace(7) %1, align 1
  store [1 x i8] [i8 7], ptr addrspace(7) %1, align 1
  %3 = sext i8 %2 to i32
  store i32 %3, ptr addrspace(1) %out, align 4
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx942" }
