target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @volume(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %5 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %6 = getelementptr inbounds nuw i8, ptr addrspace(4) %5, i64 12
  %7 = load i16, ptr addrspace(4) %6, align 4, !range !12, !invariant.load !13, !noundef !13
  %8 = zext nneg i16 %7 to i32
  %9 = mul i32 %4, %8
  %10 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %11 = add i32 %9, %10
  %12 = tail call i32 @llvm.amdgcn.workgroup.id.y()
  %13 = getelementptr inbounds nuw i8, ptr addrspace(4) %5, i64 14
  %14 = tail call i32 @llvm.amdgcn.workitem.id.y()
  %15 = tail call i32 @llvm.amdgcn.workgroup.id.z()
  %16 = tail call i32 @llvm.amdgcn.workitem.id.z()
  %17 = load <2 x i16>, ptr addrspace(4) %13, align 2, !invariant.load !13
  %18 = zext <2 x i16> %17 to <2 x i32>
  %19 = insertelement <2 x i32> poison, i32 %12, i64 0
  %20 = insertelement <2 x i32> %19, i32 %15, i64 1
  %21 = mul <2 x i32> %20, %18
  %22 = insertelement <2 x i32> poison, i32 %14, i64 0
  %23 = insertelement <2 x i32> %22, i32 %16, i64 1
  %24 = add <2 x i32> %21, %23
  %25 = extractelement <2 x i32> %24, i64 1
  %26 = mul nsw i32 %25, %2
  %27 = extractelement <2 x i32> %24, i64 0
  %28 = add nsw i32 %26, %27
  %29 = mul nsw i32 %28, %2
  %30 = add nsw i32 %29, %11
  %31 = sext i32 %30 to i64
  %32 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %31
  %33 = load float, ptr addrspace(1) %32, align 4, !tbaa !14, !amdgpu.noclobber !13
  %34 = icmp sgt i32 %11, 0
  %35 = icmp sgt i32 %27, 0
  %36 = and i1 %34, %35
  %37 = icmp sgt i32 %25, 0
  %38 = and i1 %36, %37
  br i1 %38, label %39, label %79

39:                                               ; preds = %3
  %40 = add nsw i32 %2, -1
  %41 = icmp sgt i32 %40, %11
  %42 = icmp sgt i32 %40, %27
  %43 = and i1 %41, %42
  %44 = icmp sgt i32 %40, %25
  %45 = and i1 %43, %44
  br i1 %45, label %46, label %79

46:                                               ; preds = %39
  %47 = getelementptr i8, ptr addrspace(1) %32, i64 -4
  %48 = load float, ptr addrspace(1) %47, align 4, !tbaa !14
  %49 = getelementptr i8, ptr addrspace(1) %32, i64 4
  %50 = load float, ptr addrspace(1) %49, align 4, !tbaa !14
  %51 = fadd float %48, %50
  %52 = sub nsw i32 %30, %2
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %53
  %55 = load float, ptr addrspace(1) %54, align 4, !tbaa !14, !amdgpu.noclobber !13
  %56 = fadd float %51, %55
  %57 = add nsw i32 %30, %2
  %58 = sext i32 %57 to i64
  %59 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %58
  %60 = load float, ptr addrspace(1) %59, align 4, !tbaa !14, !amdgpu.noclobber !13
  %61 = fadd float %56, %60
  %62 = mul nsw i32 %2, %2
  %63 = sub nsw i32 %30, %62
  %64 = sext i32 %63 to i64
  %65 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %64
  %66 = load float, ptr addrspace(1) %65, align 4, !tbaa !14, !amdgpu.noclobber !13
  %67 = fadd float %61, %66
  %68 = add nsw i32 %30, %62
  %69 = sext i32 %68 to i64
  %70 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %69
  %71 = load float, ptr addrspace(1) %70, align 4, !tbaa !14, !amdgpu.noclobber !13
  %72 = fadd float %67, %71
  %73 = insertelement <2 x float> poison, float %33, i64 0
  %74 = insertelement <2 x float> %73, float %72, i64 1
  %75 = fmul <2 x float> %74, <float 2.500000e-01, float 1.250000e-01>
  %76 = shufflevector <2 x float> %75, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %77 = fadd <2 x float> %75, %76
  %78 = extractelement <2 x float> %77, i64 0
  br label %79

79:                                               ; preds = %3, %39, %46
  %80 = phi float [ %78, %46 ], [ %33, %39 ], [ %33, %3 ]
  %81 = getelementptr inbounds float, ptr addrspace(1) %0, i64 %31
  store float %80, ptr addrspace(1) %81, align 4, !tbaa !14
  ret void
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected void @__clang_ocl_kern_imp_volume(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %5 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %6 = getelementptr inbounds nuw i8, ptr addrspace(4) %5, i64 12
  %7 = load i16, ptr addrspace(4) %6, align 4, !range !12, !invariant.load !13, !noundef !13
  %8 = zext nneg i16 %7 to i32
  %9 = mul i32 %4, %8
  %10 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %11 = add i32 %9, %10
  %12 = tail call i32 @llvm.amdgcn.workgroup.id.y()
  %13 = getelementptr inbounds nuw i8, ptr addrspace(4) %5, i64 14
  %14 = tail call i32 @llvm.amdgcn.workitem.id.y()
  %15 = tail call i32 @llvm.amdgcn.workgroup.id.z()
  %16 = tail call i32 @llvm.amdgcn.workitem.id.z()
  %17 = load <2 x i16>, ptr addrspace(4) %13, align 2, !invariant.load !13
  %18 = zext <2 x i16> %17 to <2 x i32>
  %19 = insertelement <2 x i32> poison, i32 %12, i64 0
  %20 = insertelement <2 x i32> %19, i32 %15, i64 1
  %21 = mul <2 x i32> %20, %18
  %22 = insertelement <2 x i32> poison, i32 %14, i64 0
  %23 = insertelement <2 x i32> %22, i32 %16, i64 1
  %24 = add <2 x i32> %21, %23
  %25 = extractelement <2 x i32> %24, i64 1
  %26 = mul nsw i32 %25, %2
  %27 = extractelement <2 x i32> %24, i64 0
  %28 = add nsw i32 %26, %27
  %29 = mul nsw i32 %28, %2
  %30 = add nsw i32 %29, %11
  %31 = sext i32 %30 to i64
  %32 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %31
  %33 = load float, ptr addrspace(1) %32, align 4, !tbaa !14
  %34 = icmp sgt i32 %11, 0
  %35 = icmp sgt i32 %27, 0
  %36 = and i1 %34, %35
  %37 = icmp sgt i32 %25, 0
  %38 = and i1 %36, %37
  br i1 %38, label %39, label %79

39:                                               ; preds = %3
  %40 = add nsw i32 %2, -1
  %41 = icmp sgt i32 %40, %11
  %42 = icmp sgt i32 %40, %27
  %43 = and i1 %41, %42
  %44 = icmp sgt i32 %40, %25
  %45 = and i1 %43, %44
  br i1 %45, label %46, label %79

46:                                               ; preds = %39
  %47 = getelementptr i8, ptr addrspace(1) %32, i64 -4
  %48 = load float, ptr addrspace(1) %47, align 4, !tbaa !14
  %49 = getelementptr i8, ptr addrspace(1) %32, i64 4
  %50 = load float, ptr addrspace(1) %49, align 4, !tbaa !14
  %51 = fadd float %48, %50
  %52 = sub nsw i32 %30, %2
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %53
  %55 = load float, ptr addrspace(1) %54, align 4, !tbaa !14
  %56 = fadd float %51, %55
  %57 = add nsw i32 %30, %2
  %58 = sext i32 %57 to i64
  %59 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %58
  %60 = load float, ptr addrspace(1) %59, align 4, !tbaa !14
  %61 = fadd float %56, %60
  %62 = mul nsw i32 %2, %2
  %63 = sub nsw i32 %30, %62
  %64 = sext i32 %63 to i64
  %65 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %64
  %66 = load float, ptr addrspace(1) %65, align 4, !tbaa !14
  %67 = fadd float %61, %66
  %68 = add nsw i32 %30, %62
  %69 = sext i32 %68 to i64
  %70 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %69
  %71 = load float, ptr addrspace(1) %70, align 4, !tbaa !14
  %72 = fadd float %67, %71
  %73 = insertelement <2 x float> poison, float %33, i64 0
  %74 = insertelement <2 x float> %73, float %72, i64 1
  %75 = fmul <2 x float> %74, <float 2.500000e-01, float 1.250000e-01>
  %76 = shufflevector <2 x float> %75, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %77 = fadd <2 x float> %75, %76
  %78 = extractelement <2 x float> %77, i64 0
  br label %79

79:                                               ; preds = %46, %39, %3
  %80 = phi float [ %78, %46 ], [ %33, %39 ], [ %33, %3 ]
  %81 = getelementptr inbounds float, ptr addrspace(1) %0, i64 %31
  store float %80, ptr addrspace(1) %81, align 4, !tbaa !14
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.z() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #2

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workitem-id-x" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
!8 = !{i32 1, i32 1, i32 0}
!9 = !{!"none", !"none", !"none"}
!10 = !{!"float*", !"float*", !"int"}
!11 = !{!"", !"const", !""}
!12 = !{i16 1, i16 1025}
!13 = !{}
!14 = !{!15, !15, i64 0}
!15 = !{!"float", !6, i64 0}
