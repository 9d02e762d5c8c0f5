target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define protected amdgpu_kernel void @modular(ptr addrspace(1) noundef align 8 captures(none) %0, i64 noundef %1, i32 noundef %2) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %5 = zext i32 %4 to i64
  %6 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %7 = getelementptr inbounds nuw i8, ptr addrspace(4) %6, i64 12
  %8 = load i16, ptr addrspace(4) %7, align 4, !range !12, !invariant.load !13, !noundef !13
  %9 = zext nneg i16 %8 to i64
  %10 = mul nuw nsw i64 %9, %5
  %11 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %12 = zext nneg i32 %11 to i64
  %13 = getelementptr inbounds nuw i64, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr inbounds nuw i64, ptr addrspace(1) %13, i64 %12
  %15 = load i64, ptr addrspace(1) %14, align 8, !tbaa !14, !amdgpu.noclobber !13
  %16 = mul i64 %15, 2685821657736338717
  %17 = add i64 %16, 5371643315472677434
  %18 = lshr i64 %17, 7
  %19 = icmp sgt i32 %2, 0
  br i1 %19, label %24, label %20

20:                                               ; preds = %37, %3
  %21 = phi i64 [ 1, %3 ], [ %38, %37 ]
  %22 = mul i64 %21, %21
  %23 = icmp eq i64 %22, 0
  br i1 %23, label %51, label %42

24:                                               ; preds = %3, %37
  %25 = phi i64 [ %39, %37 ], [ %17, %3 ]
  %26 = phi i32 [ %40, %37 ], [ 0, %3 ]
  %27 = phi i64 [ %38, %37 ], [ 1, %3 ]
  %28 = urem i64 %25, %1
  %29 = and i32 %26, 63
  %30 = zext nneg i32 %29 to i64
  %31 = shl nuw i64 1, %30
  %32 = and i64 %31, %18
  %33 = icmp eq i64 %32, 0
  br i1 %33, label %37, label %34

34:                                               ; preds = %24
  %35 = mul i64 %28, %27
  %36 = urem i64 %35, %1
  br label %37

37:                                               ; preds = %34, %24
  %38 = phi i64 [ %36, %34 ], [ %27, %24 ]
  %39 = mul i64 %28, %28
  %40 = add nuw nsw i32 %26, 1
  %41 = icmp eq i32 %40, %2
  br i1 %41, label %20, label %24

42:                                               ; preds = %20, %42
  %43 = phi i64 [ %46, %42 ], [ %22, %20 ]
  %44 = phi i64 [ %49, %42 ], [ 0, %20 ]
  %45 = freeze i64 %43
  %46 = udiv i64 %45, 10
  %47 = mul i64 %46, 10
  %48 = sub i64 %45, %47
  %49 = add i64 %48, %44
  %50 = icmp ult i64 %43, 10
  br i1 %50, label %51, label %42

51:                                               ; preds = %42, %20
  %52 = phi i64 [ 0, %20 ], [ %49, %42 ]
  %53 = and i64 %17, -128
  %54 = add nsw i64 %21, -4294967296
  %55 = sdiv i64 %53, %54
  %56 = add i64 %55, %52
  store i64 %56, ptr addrspace(1) %14, align 8, !tbaa !14
  ret void
}

; Function Attrs: alwaysinline nofree norecurse nosync nounwind memory(argmem: readwrite)
define protected void @__clang_ocl_kern_imp_modular(ptr addrspace(1) noundef align 8 captures(none) %0, i64 noundef %1, i32 noundef %2) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %5 = zext i32 %4 to i64
  %6 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %7 = getelementptr inbounds nuw i8, ptr addrspace(4) %6, i64 12
  %8 = load i16, ptr addrspace(4) %7, align 4, !range !12, !invariant.load !13, !noundef !13
  %9 = zext nneg i16 %8 to i64
  %10 = mul nuw nsw i64 %9, %5
  %11 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %12 = zext nneg i32 %11 to i64
  %13 = getelementptr inbounds nuw i64, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr inbounds nuw i64, ptr addrspace(1) %13, i64 %12
  %15 = load i64, ptr addrspace(1) %14, align 8, !tbaa !14
  %16 = mul i64 %15, 2685821657736338717
  %17 = add i64 %16, 5371643315472677434
  %18 = lshr i64 %17, 7
  %19 = icmp sgt i32 %2, 0
  br i1 %19, label %24, label %20

20:                                               ; preds = %37, %3
  %21 = phi i64 [ 1, %3 ], [ %38, %37 ]
  %22 = mul i64 %21, %21
  %23 = icmp eq i64 %22, 0
  br i1 %23, label %42, label %48

24:                                               ; preds = %3, %37
  %25 = phi i64 [ %39, %37 ], [ %17, %3 ]
  %26 = phi i32 [ %40, %37 ], [ 0, %3 ]
  %27 = phi i64 [ %38, %37 ], [ 1, %3 ]
  %28 = urem i64 %25, %1
  %29 = and i32 %26, 63
  %30 = zext nneg i32 %29 to i64
  %31 = shl nuw i64 1, %30
  %32 = and i64 %31, %18
  %33 = icmp eq i64 %32, 0
  br i1 %33, label %37, label %34

34:                                               ; preds = %24
  %35 = mul i64 %28, %27
  %36 = urem i64 %35, %1
  br label %37

37:                                               ; preds = %34, %24
  %38 = phi i64 [ %36, %34 ], [ %27, %24 ]
  %39 = mul i64 %28, %28
  %40 = add nuw nsw i32 %26, 1
  %41 = icmp eq i32 %40, %2
  br i1 %41, label %20, label %24

42:                                               ; preds = %48, %20
  %43 = phi i64 [ 0, %20 ], [ %55, %48 ]
  %44 = and i64 %17, -128
  %45 = add nsw i64 %21, -4294967296
  %46 = sdiv i64 %44, %45
  %47 = add i64 %46, %43
  store i64 %47, ptr addrspace(1) %14, align 8, !tbaa !14
  ret void

48:                                               ; preds = %20, %48
  %49 = phi i64 [ %52, %48 ], [ %22, %20 ]
  %50 = phi i64 [ %55, %48 ], [ 0, %20 ]
  %51 = freeze i64 %49
  %52 = udiv i64 %51, 10
  %53 = mul i64 %52, 10
  %54 = sub i64 %51, %53
  %55 = add i64 %54, %50
  %56 = icmp ult i64 %49, 10
  br i1 %56, label %42, label %48
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline nofree norecurse nosync nounwind memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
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
!8 = !{i32 1, i32 0, i32 0}
!9 = !{!"none", !"none", !"none"}
!10 = !{!"ulong*", !"ulong", !"int"}
!11 = !{!"", !"", !""}
!12 = !{i16 1, i16 1025}
!13 = !{}
!14 = !{!15, !15, i64 0}
!15 = !{!"long", !6, i64 0}
