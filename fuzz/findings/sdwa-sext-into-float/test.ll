; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: s_clause 0x1
; CHECK-NEXT: s_load_dwordx2 s[0:1], s[8:9], 0x0
; CHECK-NEXT: s_load_dword s2, s[8:9], 0x8
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: v_mad_u64_u32 v[1:2], null, v0, 20, s[0:1]
; CHECK-NEXT: v_sub_f16_sdwa v0, v0, s2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD
; CHECK-NEXT: global_store_short v[1:2], v0, off
; CHECK-NEXT: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1014100(ptr addrspace(1) %out, half %a2) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [20 x i8], ptr addrspace(1) %out, i32 %item
  %0 = bitcast i32 %item to <4 x i8>
  %1 = extractelement <4 x i8> %0, i32 0
  %2 = sext i8 %1 to i16
  %3 = bitcast i16 %2 to half
  %4 = fsub half %3, %a2
  store half %4, ptr addrspace(1) %results, align 2
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
