; The debug intrinsics of releases before debug records. They describe the source, and do nothing.
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

; expect %out i32: 7
define amdgpu_kernel void @change_nothing(ptr %out) !dbg !3 {
  %slot = alloca i32, addrspace(5)
  call void @llvm.dbg.declare(metadata ptr addrspace(5) %slot, metadata !4, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.addr(metadata ptr addrspace(5) %slot, metadata !4, metadata !DIExpression()), !dbg !6
  store i32 7, ptr addrspace(5) %slot, !DIAssignID !7
  call void @llvm.dbg.assign(metadata i32 8, metadata !4, metadata !DIExpression(), metadata !7, metadata ptr addrspace(5) %slot, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 9, metadata !4, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.label(metadata !5), !dbg !6
  %value = load i32, ptr addrspace(5) %slot
  store i32 %value, ptr %out
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "kernel.cl", directory: ".")
!3 = distinct !DISubprogram(name: "change_nothing", file: !2, type: !DISubroutineType(types: !{}), unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "slot", scope: !3)
!5 = !DILabel(scope: !3, name: "end", file: !2, line: 1)
!6 = !DILocation(line: 1, scope: !3)
!7 = distinct !DIAssignID()
