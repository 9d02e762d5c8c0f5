target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define protected amdgpu_kernel void @bytecode(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 1 captures(none) %1, ptr addrspace(1) noundef readonly align 2 captures(none) %2, i32 noundef %3) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %6 = zext i32 %5 to i64
  %7 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %8 = getelementptr inbounds nuw i8, ptr addrspace(4) %7, i64 12
  %9 = load i16, ptr addrspace(4) %8, align 4, !range !12, !invariant.load !13, !noundef !13
  %10 = zext nneg i16 %9 to i64
  %11 = mul nuw nsw i64 %10, %6
  %12 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %13 = zext nneg i32 %12 to i64
  %14 = add nuw nsw i64 %11, %13
  %15 = trunc i64 %14 to i32
  %16 = icmp sgt i32 %3, 0
  br i1 %16, label %17, label %98

17:                                               ; preds = %4
  %18 = mul i32 %15, -1640531535
  %19 = lshr i32 %18, 20
  br label %20

20:                                               ; preds = %17, %89
  %21 = phi i32 [ %93, %89 ], [ %19, %17 ]
  %22 = phi i32 [ %94, %89 ], [ 0, %17 ]
  %23 = phi i64 [ %92, %89 ], [ 0, %17 ]
  %24 = phi i32 [ %91, %89 ], [ 1, %17 ]
  %25 = phi i32 [ %90, %89 ], [ %15, %17 ]
  %26 = add i32 %21, 1
  %27 = and i32 %21, 4095
  %28 = zext nneg i32 %27 to i64
  %29 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 %28
  %30 = load i8, ptr addrspace(1) %29, align 1, !tbaa !14, !amdgpu.noclobber !13
  %31 = zext i8 %30 to i32
  %32 = mul nuw nsw i32 %31, 167
  %33 = lshr i32 %25, 3
  %34 = add nuw nsw i32 %32, %33
  %35 = and i32 %34, 255
  %36 = trunc i32 %34 to i8
  %37 = urem i8 %36, 12
  switch i8 %37, label %82 [
    i8 0, label %38
    i8 1, label %40
    i8 2, label %43
    i8 3, label %50
    i8 4, label %52
    i8 5, label %57
    i8 6, label %60
    i8 7, label %63
    i8 8, label %69
    i8 9, label %73
    i8 10, label %78
  ]

38:                                               ; preds = %20
  %39 = add i32 %24, %25
  br label %89

40:                                               ; preds = %20
  %41 = mul i32 %24, 33
  %42 = add i32 %35, %41
  br label %89

43:                                               ; preds = %20
  %44 = and i32 %24, 1023
  %45 = zext nneg i32 %44 to i64
  %46 = getelementptr inbounds nuw i16, ptr addrspace(1) %2, i64 %45
  %47 = load i16, ptr addrspace(1) %46, align 2, !tbaa !15, !amdgpu.noclobber !13
  %48 = zext i16 %47 to i32
  %49 = xor i32 %25, %48
  br label %89

50:                                               ; preds = %20
  %51 = tail call i32 @llvm.fshl.i32(i32 %25, i32 %25, i32 %24)
  br label %89

52:                                               ; preds = %20
  %53 = zext i32 %25 to i64
  %54 = zext i32 %24 to i64
  %55 = mul nuw i64 %54, %53
  %56 = add i64 %55, %23
  br label %89

57:                                               ; preds = %20
  %58 = and i32 %25, 63
  %59 = add i32 %26, %58
  br label %89

60:                                               ; preds = %20
  %61 = add nuw nsw i32 %35, 1
  %62 = udiv i32 %25, %61
  br label %89

63:                                               ; preds = %20
  %64 = shl i32 %25, 24
  %65 = ashr exact i32 %64, 24
  %66 = shl i32 %24, 16
  %67 = ashr exact i32 %66, 16
  %68 = mul nsw i32 %67, %65
  br label %89

69:                                               ; preds = %20
  %70 = lshr i64 %23, 29
  %71 = trunc i64 %70 to i32
  %72 = xor i32 %24, %71
  br label %89

73:                                               ; preds = %20
  %74 = icmp ult i32 %25, %24
  %75 = sub nuw i32 %24, %25
  %76 = sub nuw i32 %25, %24
  %77 = select i1 %74, i32 %75, i32 %76
  br label %89

78:                                               ; preds = %20
  %79 = tail call range(i64 0, 65) i64 @llvm.ctpop.i64(i64 %23)
  %80 = trunc nuw nsw i64 %79 to i32
  %81 = add i32 %24, %80
  br label %89

82:                                               ; preds = %20
  %83 = mul i64 %23, 31
  %84 = zext nneg i32 %35 to i64
  %85 = getelementptr inbounds nuw i16, ptr addrspace(1) %2, i64 %84
  %86 = load i16, ptr addrspace(1) %85, align 2, !tbaa !15, !amdgpu.noclobber !13
  %87 = zext i16 %86 to i64
  %88 = add i64 %83, %87
  br label %89

89:                                               ; preds = %82, %78, %73, %69, %63, %60, %57, %52, %50, %43, %40, %38
  %90 = phi i32 [ %25, %82 ], [ %39, %38 ], [ %25, %40 ], [ %49, %43 ], [ %51, %50 ], [ %25, %52 ], [ %25, %57 ], [ %25, %60 ], [ %68, %63 ], [ %25, %69 ], [ %77, %73 ], [ %25, %78 ]
  %91 = phi i32 [ %24, %82 ], [ %24, %38 ], [ %42, %40 ], [ %24, %43 ], [ %24, %50 ], [ %24, %52 ], [ %24, %57 ], [ %62, %60 ], [ %24, %63 ], [ %72, %69 ], [ %24, %73 ], [ %81, %78 ]
  %92 = phi i64 [ %88, %82 ], [ %23, %38 ], [ %23, %40 ], [ %23, %43 ], [ %23, %50 ], [ %56, %52 ], [ %23, %57 ], [ %23, %60 ], [ %23, %63 ], [ %23, %69 ], [ %23, %73 ], [ %23, %78 ]
  %93 = phi i32 [ %26, %82 ], [ %26, %38 ], [ %26, %40 ], [ %26, %43 ], [ %26, %50 ], [ %26, %52 ], [ %59, %57 ], [ %26, %60 ], [ %26, %63 ], [ %26, %69 ], [ %26, %73 ], [ %26, %78 ]
  %94 = add nuw nsw i32 %22, 1
  %95 = icmp eq i32 %94, %3
  br i1 %95, label %96, label %20

96:                                               ; preds = %89
  %97 = trunc i64 %92 to i32
  br label %98

98:                                               ; preds = %96, %4
  %99 = phi i32 [ %15, %4 ], [ %90, %96 ]
  %100 = phi i32 [ 1, %4 ], [ %91, %96 ]
  %101 = phi i32 [ 0, %4 ], [ %97, %96 ]
  %102 = xor i32 %100, %99
  %103 = xor i32 %102, %101
  %104 = and i64 %14, 4294967295
  %105 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %104
  store i32 %103, ptr addrspace(1) %105, align 4, !tbaa !4
  ret void
}

; Function Attrs: alwaysinline nofree norecurse nosync nounwind memory(argmem: readwrite)
define protected void @__clang_ocl_kern_imp_bytecode(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 1 captures(none) %1, ptr addrspace(1) noundef readonly align 2 captures(none) %2, i32 noundef %3) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %6 = zext i32 %5 to i64
  %7 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %8 = getelementptr inbounds nuw i8, ptr addrspace(4) %7, i64 12
  %9 = load i16, ptr addrspace(4) %8, align 4, !range !12, !invariant.load !13, !noundef !13
  %10 = zext nneg i16 %9 to i64
  %11 = mul nuw nsw i64 %10, %6
  %12 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %13 = zext nneg i32 %12 to i64
  %14 = add nuw nsw i64 %11, %13
  %15 = trunc i64 %14 to i32
  %16 = icmp sgt i32 %3, 0
  br i1 %16, label %17, label %22

17:                                               ; preds = %4
  %18 = mul i32 %15, -1640531535
  %19 = lshr i32 %18, 20
  br label %30

20:                                               ; preds = %99
  %21 = trunc i64 %102 to i32
  br label %22

22:                                               ; preds = %20, %4
  %23 = phi i32 [ %15, %4 ], [ %100, %20 ]
  %24 = phi i32 [ 1, %4 ], [ %101, %20 ]
  %25 = phi i32 [ 0, %4 ], [ %21, %20 ]
  %26 = xor i32 %24, %23
  %27 = xor i32 %26, %25
  %28 = and i64 %14, 4294967295
  %29 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %28
  store i32 %27, ptr addrspace(1) %29, align 4, !tbaa !4
  ret void

30:                                               ; preds = %17, %99
  %31 = phi i32 [ %103, %99 ], [ %19, %17 ]
  %32 = phi i32 [ %104, %99 ], [ 0, %17 ]
  %33 = phi i64 [ %102, %99 ], [ 0, %17 ]
  %34 = phi i32 [ %101, %99 ], [ 1, %17 ]
  %35 = phi i32 [ %100, %99 ], [ %15, %17 ]
  %36 = add i32 %31, 1
  %37 = and i32 %31, 4095
  %38 = zext nneg i32 %37 to i64
  %39 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 %38
  %40 = load i8, ptr addrspace(1) %39, align 1, !tbaa !14
  %41 = zext i8 %40 to i32
  %42 = mul nuw nsw i32 %41, 167
  %43 = lshr i32 %35, 3
  %44 = add nuw nsw i32 %42, %43
  %45 = and i32 %44, 255
  %46 = trunc i32 %44 to i8
  %47 = urem i8 %46, 12
  switch i8 %47, label %92 [
    i8 0, label %48
    i8 1, label %50
    i8 2, label %53
    i8 3, label %60
    i8 4, label %62
    i8 5, label %67
    i8 6, label %70
    i8 7, label %73
    i8 8, label %79
    i8 9, label %83
    i8 10, label %88
  ]

48:                                               ; preds = %30
  %49 = add i32 %34, %35
  br label %99

50:                                               ; preds = %30
  %51 = mul i32 %34, 33
  %52 = add i32 %45, %51
  br label %99

53:                                               ; preds = %30
  %54 = and i32 %34, 1023
  %55 = zext nneg i32 %54 to i64
  %56 = getelementptr inbounds nuw i16, ptr addrspace(1) %2, i64 %55
  %57 = load i16, ptr addrspace(1) %56, align 2, !tbaa !15
  %58 = zext i16 %57 to i32
  %59 = xor i32 %35, %58
  br label %99

60:                                               ; preds = %30
  %61 = tail call i32 @llvm.fshl.i32(i32 %35, i32 %35, i32 %34)
  br label %99

62:                                               ; preds = %30
  %63 = zext i32 %35 to i64
  %64 = zext i32 %34 to i64
  %65 = mul nuw i64 %64, %63
  %66 = add i64 %65, %33
  br label %99

67:                                               ; preds = %30
  %68 = and i32 %35, 63
  %69 = add i32 %36, %68
  br label %99

70:                                               ; preds = %30
  %71 = add nuw nsw i32 %45, 1
  %72 = udiv i32 %35, %71
  br label %99

73:                                               ; preds = %30
  %74 = shl i32 %35, 24
  %75 = ashr exact i32 %74, 24
  %76 = shl i32 %34, 16
  %77 = ashr exact i32 %76, 16
  %78 = mul nsw i32 %77, %75
  br label %99

79:                                               ; preds = %30
  %80 = lshr i64 %33, 29
  %81 = trunc i64 %80 to i32
  %82 = xor i32 %34, %81
  br label %99

83:                                               ; preds = %30
  %84 = icmp ult i32 %35, %34
  %85 = sub nuw i32 %34, %35
  %86 = sub nuw i32 %35, %34
  %87 = select i1 %84, i32 %85, i32 %86
  br label %99

88:                                               ; preds = %30
  %89 = tail call range(i64 0, 65) i64 @llvm.ctpop.i64(i64 %33)
  %90 = trunc nuw nsw i64 %89 to i32
  %91 = add i32 %34, %90
  br label %99

92:                                               ; preds = %30
  %93 = mul i64 %33, 31
  %94 = zext nneg i32 %45 to i64
  %95 = getelementptr inbounds nuw i16, ptr addrspace(1) %2, i64 %94
  %96 = load i16, ptr addrspace(1) %95, align 2, !tbaa !15
  %97 = zext i16 %96 to i64
  %98 = add i64 %93, %97
  br label %99

99:                                               ; preds = %92, %88, %83, %79, %73, %70, %67, %62, %60, %53, %50, %48
  %100 = phi i32 [ %35, %92 ], [ %49, %48 ], [ %35, %50 ], [ %59, %53 ], [ %61, %60 ], [ %35, %62 ], [ %35, %67 ], [ %35, %70 ], [ %78, %73 ], [ %35, %79 ], [ %87, %83 ], [ %35, %88 ]
  %101 = phi i32 [ %34, %92 ], [ %34, %48 ], [ %52, %50 ], [ %34, %53 ], [ %34, %60 ], [ %34, %62 ], [ %34, %67 ], [ %72, %70 ], [ %34, %73 ], [ %82, %79 ], [ %34, %83 ], [ %91, %88 ]
  %102 = phi i64 [ %98, %92 ], [ %33, %48 ], [ %33, %50 ], [ %33, %53 ], [ %33, %60 ], [ %66, %62 ], [ %33, %67 ], [ %33, %70 ], [ %33, %73 ], [ %33, %79 ], [ %33, %83 ], [ %33, %88 ]
  %103 = phi i32 [ %36, %92 ], [ %36, %48 ], [ %36, %50 ], [ %36, %53 ], [ %36, %60 ], [ %36, %62 ], [ %69, %67 ], [ %36, %70 ], [ %36, %73 ], [ %36, %79 ], [ %36, %83 ], [ %36, %88 ]
  %104 = add nuw nsw i32 %32, 1
  %105 = icmp eq i32 %104, %3
  br i1 %105, label %20, label %30
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.ctpop.i64(i64) #3

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline nofree norecurse nosync nounwind memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2}
!opencl.ocl.version = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 1, i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{i32 1, i32 1, i32 1, i32 0}
!9 = !{!"none", !"none", !"none", !"none"}
!10 = !{!"uint*", !"uchar*", !"ushort*", !"int"}
!11 = !{!"", !"const", !"const", !""}
!12 = !{i16 1, i16 1025}
!13 = !{}
!14 = !{!6, !6, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"short", !6, i64 0}
