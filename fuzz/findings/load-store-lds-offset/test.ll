; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_load_dwordx2 s[0:1], s[8:9], 0x0
; CHECK-NEXT: s_mov_b32 m0, 0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_mad_u64_u32 v[0:1], null, 0x50, v0, s[0:1]
; CHECK-NEXT: v_add_co_u32 v0, vcc_lo, v0, 0x4c
; CHECK-NEXT: v_add_co_ci_u32_e64 v1, null, 0, v1, vcc_lo
; CHECK-NEXT: global_load_dword v[0:1], off offset:-4 lds
; CHECK-NEXT: s_movk_i32 m0, 0x80
; CHECK-NEXT: global_load_dword v[0:1], off lds
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

@k1002226.lds2 = internal addrspace(3) global [32 x i32] poison, align 4
@k1002226.lds3 = internal addrspace(3) global [32 x i32] poison, align 4

define amdgpu_kernel void @k1002226(ptr addrspace(1) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [80 x i8], ptr addrspace(1) %in, i32 %item
  %0 = getelementptr i8, ptr addrspace(1) %inputs, i32 72
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %0, ptr addrspace(3) @k1002226.lds2, i32 4, i32 0, i32 0)
  %1 = getelementptr i8, ptr addrspace(1) %inputs, i32 76
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %1, ptr addrspace(3) @k1002226.lds3, i32 4, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)

attributes #0 = { "target-cpu"="gfx1030" }
