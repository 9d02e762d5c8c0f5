target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
define protected amdgpu_kernel void @tiles(ptr addrspace(1) noalias noundef writeonly align 1 captures(none) %0, ptr addrspace(1) noalias noundef writeonly align 2 captures(none) %1, ptr addrspace(1) noalias noundef readonly align 1 captures(none) %2, i32 noundef %3) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  tail call void @llvm.experimental.noalias.scope.decl(metadata !12)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !15)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !17)
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %6 = tail call align 8 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %7 = getelementptr inbounds nuw i8, ptr addrspace(4) %6, i64 12
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.y()
  %10 = tail call i32 @llvm.amdgcn.workitem.id.y()
  %11 = load <2 x i16>, ptr addrspace(4) %7, align 4, !invariant.load !19, !noalias !20
  %12 = zext <2 x i16> %11 to <2 x i32>
  %13 = insertelement <2 x i32> poison, i32 %5, i64 0
  %14 = insertelement <2 x i32> %13, i32 %9, i64 1
  %15 = mul <2 x i32> %14, %12
  %16 = insertelement <2 x i32> poison, i32 %8, i64 0
  %17 = insertelement <2 x i32> %16, i32 %10, i64 1
  %18 = add <2 x i32> %15, %17
  %19 = add nsw i32 %3, -1
  %20 = extractelement <2 x i32> %18, i64 0
  %21 = tail call i32 @llvm.smax.i32(i32 %20, i32 1)
  %22 = add nsw i32 %21, -1
  %23 = tail call i32 @llvm.smin.i32(i32 %22, i32 range(i32 -2147483648, 2147483647) %19)
  %24 = extractelement <2 x i32> %18, i64 1
  %25 = tail call i32 @llvm.smax.i32(i32 %24, i32 1)
  %26 = add nsw i32 %25, -1
  %27 = tail call i32 @llvm.smin.i32(i32 %26, i32 range(i32 -2147483648, 2147483647) %19)
  %28 = mul nsw i32 %27, %3
  %29 = add nsw i32 %23, %28
  %30 = sext i32 %29 to i64
  %31 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %30
  %32 = load i8, ptr addrspace(1) %31, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %33 = zext i8 %32 to i32
  %34 = tail call i32 @llvm.smax.i32(i32 %20, i32 0)
  %35 = tail call i32 @llvm.smin.i32(i32 %34, i32 range(i32 -2147483648, 2147483647) %19)
  %36 = add nsw i32 %35, %28
  %37 = sext i32 %36 to i64
  %38 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %37
  %39 = load i8, ptr addrspace(1) %38, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %40 = zext i8 %39 to i32
  %41 = add nuw nsw i32 %33, %40
  %42 = tail call i32 @llvm.smax.i32(i32 %20, i32 -1)
  %43 = add nsw i32 %42, 1
  %44 = tail call i32 @llvm.smin.i32(i32 %43, i32 range(i32 -2147483648, 2147483647) %19)
  %45 = add nsw i32 %44, %28
  %46 = sext i32 %45 to i64
  %47 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %46
  %48 = load i8, ptr addrspace(1) %47, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %49 = zext i8 %48 to i32
  %50 = add nuw nsw i32 %41, %49
  %51 = tail call i32 @llvm.smax.i32(i32 %24, i32 0)
  %52 = tail call i32 @llvm.smin.i32(i32 %51, i32 range(i32 -2147483648, 2147483647) %19)
  %53 = mul nsw i32 %52, %3
  %54 = add nsw i32 %23, %53
  %55 = sext i32 %54 to i64
  %56 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %55
  %57 = load i8, ptr addrspace(1) %56, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %58 = zext i8 %57 to i32
  %59 = add nuw nsw i32 %50, %58
  %60 = add nsw i32 %35, %53
  %61 = sext i32 %60 to i64
  %62 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %61
  %63 = load i8, ptr addrspace(1) %62, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %64 = zext i8 %63 to i32
  %65 = add nuw nsw i32 %59, %64
  %66 = add nsw i32 %44, %53
  %67 = sext i32 %66 to i64
  %68 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %67
  %69 = load i8, ptr addrspace(1) %68, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %70 = zext i8 %69 to i32
  %71 = add nuw nsw i32 %65, %70
  %72 = tail call i32 @llvm.smax.i32(i32 %24, i32 -1)
  %73 = add nsw i32 %72, 1
  %74 = tail call i32 @llvm.smin.i32(i32 %73, i32 range(i32 -2147483648, 2147483647) %19)
  %75 = mul nsw i32 %74, %3
  %76 = add nsw i32 %23, %75
  %77 = sext i32 %76 to i64
  %78 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %77
  %79 = load i8, ptr addrspace(1) %78, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %80 = zext i8 %79 to i32
  %81 = add nuw nsw i32 %71, %80
  %82 = add nsw i32 %35, %75
  %83 = sext i32 %82 to i64
  %84 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %83
  %85 = load i8, ptr addrspace(1) %84, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %86 = zext i8 %85 to i32
  %87 = add nuw nsw i32 %81, %86
  %88 = add nsw i32 %44, %75
  %89 = sext i32 %88 to i64
  %90 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %89
  %91 = load i8, ptr addrspace(1) %90, align 1, !tbaa !21, !alias.scope !17, !noalias !22, !amdgpu.noclobber !19
  %92 = zext i8 %91 to i32
  %93 = add nuw nsw i32 %87, %92
  %94 = trunc i32 %93 to i16
  %95 = udiv i16 %94, 9
  %96 = trunc i16 %95 to i8
  %97 = mul nsw i32 %24, %3
  %98 = add nsw i32 %97, %20
  %99 = sext i32 %98 to i64
  %100 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 %99
  store i8 %96, ptr addrspace(1) %100, align 1, !tbaa !21, !alias.scope !12, !noalias !23
  %101 = trunc nuw nsw i32 %93 to i16
  %102 = mul nsw i32 %20, %3
  %103 = add nsw i32 %102, %24
  %104 = sext i32 %103 to i64
  %105 = getelementptr inbounds i16, ptr addrspace(1) %1, i64 %104
  store i16 %101, ptr addrspace(1) %105, align 2, !tbaa !24, !alias.scope !15, !noalias !26
  ret void
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected void @__clang_ocl_kern_imp_tiles(ptr addrspace(1) noalias noundef writeonly align 1 captures(none) %0, ptr addrspace(1) noalias noundef writeonly align 2 captures(none) %1, ptr addrspace(1) noalias noundef readonly align 1 captures(none) %2, i32 noundef %3) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %6 = tail call align 8 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %7 = getelementptr inbounds nuw i8, ptr addrspace(4) %6, i64 12
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %9 = tail call i32 @llvm.amdgcn.workgroup.id.y()
  %10 = tail call i32 @llvm.amdgcn.workitem.id.y()
  %11 = load <2 x i16>, ptr addrspace(4) %7, align 4, !invariant.load !19
  %12 = zext <2 x i16> %11 to <2 x i32>
  %13 = insertelement <2 x i32> poison, i32 %5, i64 0
  %14 = insertelement <2 x i32> %13, i32 %9, i64 1
  %15 = mul <2 x i32> %14, %12
  %16 = insertelement <2 x i32> poison, i32 %8, i64 0
  %17 = insertelement <2 x i32> %16, i32 %10, i64 1
  %18 = add <2 x i32> %15, %17
  %19 = add nsw i32 %3, -1
  %20 = extractelement <2 x i32> %18, i64 0
  %21 = tail call i32 @llvm.smax.i32(i32 %20, i32 1)
  %22 = add nsw i32 %21, -1
  %23 = tail call i32 @llvm.smin.i32(i32 %22, i32 range(i32 -2147483648, 2147483647) %19)
  %24 = extractelement <2 x i32> %18, i64 1
  %25 = tail call i32 @llvm.smax.i32(i32 %24, i32 1)
  %26 = add nsw i32 %25, -1
  %27 = tail call i32 @llvm.smin.i32(i32 %26, i32 range(i32 -2147483648, 2147483647) %19)
  %28 = mul nsw i32 %27, %3
  %29 = add nsw i32 %23, %28
  %30 = sext i32 %29 to i64
  %31 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %30
  %32 = load i8, ptr addrspace(1) %31, align 1, !tbaa !21
  %33 = zext i8 %32 to i32
  %34 = tail call i32 @llvm.smax.i32(i32 %20, i32 0)
  %35 = tail call i32 @llvm.smin.i32(i32 %34, i32 range(i32 -2147483648, 2147483647) %19)
  %36 = add nsw i32 %35, %28
  %37 = sext i32 %36 to i64
  %38 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %37
  %39 = load i8, ptr addrspace(1) %38, align 1, !tbaa !21
  %40 = zext i8 %39 to i32
  %41 = add nuw nsw i32 %33, %40
  %42 = tail call i32 @llvm.smax.i32(i32 %20, i32 -1)
  %43 = add nsw i32 %42, 1
  %44 = tail call i32 @llvm.smin.i32(i32 %43, i32 range(i32 -2147483648, 2147483647) %19)
  %45 = add nsw i32 %44, %28
  %46 = sext i32 %45 to i64
  %47 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %46
  %48 = load i8, ptr addrspace(1) %47, align 1, !tbaa !21
  %49 = zext i8 %48 to i32
  %50 = add nuw nsw i32 %41, %49
  %51 = tail call i32 @llvm.smax.i32(i32 %24, i32 0)
  %52 = tail call i32 @llvm.smin.i32(i32 %51, i32 range(i32 -2147483648, 2147483647) %19)
  %53 = mul nsw i32 %52, %3
  %54 = add nsw i32 %23, %53
  %55 = sext i32 %54 to i64
  %56 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %55
  %57 = load i8, ptr addrspace(1) %56, align 1, !tbaa !21
  %58 = zext i8 %57 to i32
  %59 = add nuw nsw i32 %50, %58
  %60 = add nsw i32 %35, %53
  %61 = sext i32 %60 to i64
  %62 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %61
  %63 = load i8, ptr addrspace(1) %62, align 1, !tbaa !21
  %64 = zext i8 %63 to i32
  %65 = add nuw nsw i32 %59, %64
  %66 = add nsw i32 %44, %53
  %67 = sext i32 %66 to i64
  %68 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %67
  %69 = load i8, ptr addrspace(1) %68, align 1, !tbaa !21
  %70 = zext i8 %69 to i32
  %71 = add nuw nsw i32 %65, %70
  %72 = tail call i32 @llvm.smax.i32(i32 %24, i32 -1)
  %73 = add nsw i32 %72, 1
  %74 = tail call i32 @llvm.smin.i32(i32 %73, i32 range(i32 -2147483648, 2147483647) %19)
  %75 = mul nsw i32 %74, %3
  %76 = add nsw i32 %23, %75
  %77 = sext i32 %76 to i64
  %78 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %77
  %79 = load i8, ptr addrspace(1) %78, align 1, !tbaa !21
  %80 = zext i8 %79 to i32
  %81 = add nuw nsw i32 %71, %80
  %82 = add nsw i32 %35, %75
  %83 = sext i32 %82 to i64
  %84 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %83
  %85 = load i8, ptr addrspace(1) %84, align 1, !tbaa !21
  %86 = zext i8 %85 to i32
  %87 = add nuw nsw i32 %81, %86
  %88 = add nsw i32 %44, %75
  %89 = sext i32 %88 to i64
  %90 = getelementptr inbounds i8, ptr addrspace(1) %2, i64 %89
  %91 = load i8, ptr addrspace(1) %90, align 1, !tbaa !21
  %92 = zext i8 %91 to i32
  %93 = add nuw nsw i32 %87, %92
  %94 = trunc i32 %93 to i16
  %95 = udiv i16 %94, 9
  %96 = trunc i16 %95 to i8
  %97 = mul nsw i32 %24, %3
  %98 = add nsw i32 %97, %20
  %99 = sext i32 %98 to i64
  %100 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 %99
  store i8 %96, ptr addrspace(1) %100, align 1, !tbaa !21
  %101 = trunc nuw nsw i32 %93 to i16
  %102 = mul nsw i32 %20, %3
  %103 = add nsw i32 %102, %24
  %104 = sext i32 %103 to i64
  %105 = getelementptr inbounds i16, ptr addrspace(1) %1, i64 %104
  store i16 %101, ptr addrspace(1) %105, align 2, !tbaa !24
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #4

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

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
!10 = !{!"uchar*", !"ushort*", !"uchar*", !"int"}
!11 = !{!"restrict", !"restrict", !"restrict const", !""}
!12 = !{!13}
!13 = distinct !{!13, !14, !"__clang_ocl_kern_imp_tiles: argument 0"}
!14 = distinct !{!14, !"__clang_ocl_kern_imp_tiles"}
!15 = !{!16}
!16 = distinct !{!16, !14, !"__clang_ocl_kern_imp_tiles: argument 1"}
!17 = !{!18}
!18 = distinct !{!18, !14, !"__clang_ocl_kern_imp_tiles: argument 2"}
!19 = !{}
!20 = !{!13, !16, !18}
!21 = !{!6, !6, i64 0}
!22 = !{!13, !16}
!23 = !{!16, !18}
!24 = !{!25, !25, i64 0}
!25 = !{!"short", !6, i64 0}
!26 = !{!13, !18}
