; Scales a row by a variable that the host fills.
; RUN: opt -S -passes=amdgpu-promote-alloca -mcpu=gfx90a < %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@factors = external addrspace(1) global [4 x i32], align 4

define amdgpu_kernel void @scale(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %bias) !dbg !3 {
  %slot = alloca i32, align 4, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr inbounds i32, ptr addrspace(1) %in, i32 %id
  %value = load i32, ptr addrspace(1) %from, align 4
  store i32 %value, ptr addrspace(5) %slot, align 4
  %index = and i32 %id, 3
  %entry = getelementptr inbounds i32, ptr addrspace(1) @factors, i32 %index
  %factor = load i32, ptr addrspace(1) %entry, align 4
  %kept = load i32, ptr addrspace(5) %slot, align 4
  %product = xor i32 %kept, %factor
  %sum = add i32 %product, %bias
  %to = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to, align 4, !dbg !4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "scale.cl", directory: "kernels")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "scale", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 3, column: 11, scope: !3)
