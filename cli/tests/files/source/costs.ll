; Line 9 of costs.cl calls a function of a header, which is inlined. Its store has a stride of 128
; bytes. The store to LDS puts 32 lanes in one bank, twice, and a quarter of the lanes runs line 12.
@tile = addrspace(3) global [12288 x i32] poison

define amdgpu_kernel void @_Z5costsPi(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,256" !dbg !3 {
  %id = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !6
  %far = getelementptr [32 x i32], ptr addrspace(1) %out, i32 %id, !dbg !6
  store i32 1, ptr addrspace(1) %far, !dbg !6
  %bank = getelementptr [32 x i32], ptr addrspace(3) @tile, i32 %id, !dbg !7
  store i32 2, ptr addrspace(3) %bank, !dbg !7
  %few = icmp ult i32 %id, 16, !dbg !7
  br i1 %few, label %some, label %end, !dbg !7
some:
  store i32 3, ptr addrspace(1) %far, !dbg !8
  br label %end, !dbg !8
end:
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "costs.cl", directory: "")
!2 = !DIFile(filename: "helper.h", directory: "")
!3 = distinct !DISubprogram(name: "costs", file: !1, line: 8, unit: !0)
!4 = distinct !DISubprogram(name: "put", file: !2, line: 1, unit: !0)
!5 = !DILocation(line: 9, column: 3, scope: !3)
!6 = !DILocation(line: 2, column: 5, scope: !4, inlinedAt: !5)
!7 = !DILocation(line: 10, column: 3, scope: !3)
!8 = !DILocation(line: 12, column: 5, scope: !3)
