; prints: #dbg_value(!DIArgList(i32 %x, i32 %later),
; prints: flags: DIFlagPrototyped | DIFlagArtificial
define void @f(i32 %x, ptr %p) !dbg !3 {
    #dbg_value(!DIArgList(i32 %x, i32 %later), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
    #dbg_declare(ptr %p, !6, !DIExpression(), !DILocation(line: 3, scope: !3))
    #dbg_label(!8, !7)
  %later = call i32 @llvm.read_register.i32(metadata !{!"m0"}), !dbg !7, !\30odd\20kind !20
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!kept = !{!20, !21}
!kept = !{!22, !23, !24, !DIExpression(DW_OP_deref)}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a\22.c", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{null}), flags: DIFlagPrototyped|DIFlagArtificial, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "x", scope: !3, type: !4)
!6 = !DILocalVariable(name: "p", scope: !3, type: !4)
!7 = !DILocation(line: 2, column: 1, scope: !3, isImplicitCode: true)
!8 = !DILabel(scope: !3, name: "l", file: !1, line: 1)
!20 = distinct !{!20, null, ptr @f, !{!{}}, <2 x i8> <i8 1, i8 2>}
!21 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!4, null, !"s"})
!22 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "T", value: !"Name")
!23 = !DITemplateValueParameter(type: !4, value: i32 -7)
!24 = !DISubrange(count: -1, lowerBound: !DIExpression(DW_OP_constu, 1))
