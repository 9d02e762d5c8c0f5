target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @bytes(ptr addrspace(1) noundef writeonly align 1 captures(none) %0, ptr addrspace(1) noundef writeonly align 2 captures(none) %1, ptr addrspace(1) noundef readonly align 1 captures(none) %2, ptr addrspace(1) noundef readonly align 2 captures(none) %3) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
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
  %15 = mul nuw nsw i64 %14, 3
  %16 = getelementptr inbounds nuw i8, ptr addrspace(1) %2, i64 %15
  %17 = load i8, ptr addrspace(1) %16, align 1, !tbaa !14, !amdgpu.noclobber !13
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %16, i64 1
  %19 = zext i8 %17 to i32
  %20 = mul nuw nsw i32 %19, 77
  %21 = load <2 x i8>, ptr addrspace(1) %18, align 1, !tbaa !14
  %22 = zext <2 x i8> %21 to <2 x i32>
  %23 = mul nuw nsw <2 x i32> %22, <i32 150, i32 29>
  %24 = extractelement <2 x i32> %23, i64 0
  %25 = add nuw nsw i32 %24, %20
  %26 = extractelement <2 x i32> %23, i64 1
  %27 = add nuw nsw i32 %25, %26
  %28 = lshr i32 %27, 8
  %29 = trunc nuw i32 %28 to i8
  %30 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 %14
  store i8 %29, ptr addrspace(1) %30, align 1, !tbaa !14
  %31 = zext nneg i32 %28 to i64
  %32 = getelementptr inbounds nuw i16, ptr addrspace(1) %3, i64 %31
  %33 = load i16, ptr addrspace(1) %32, align 2, !tbaa !15
  %34 = mul i16 %33, 257
  %35 = extractelement <2 x i32> %22, i64 1
  %36 = xor i32 %35, %19
  %37 = zext nneg i32 %36 to i64
  %38 = getelementptr inbounds nuw i16, ptr addrspace(1) %3, i64 %37
  %39 = load i16, ptr addrspace(1) %38, align 2, !tbaa !15
  %40 = add i16 %34, %39
  %41 = getelementptr inbounds nuw i16, ptr addrspace(1) %1, i64 %14
  store i16 %40, ptr addrspace(1) %41, align 2, !tbaa !15
  ret void
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected void @__clang_ocl_kern_imp_bytes(ptr addrspace(1) noundef writeonly align 1 captures(none) %0, ptr addrspace(1) noundef writeonly align 2 captures(none) %1, ptr addrspace(1) noundef readonly align 1 captures(none) %2, ptr addrspace(1) noundef readonly align 2 captures(none) %3) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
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
  %15 = mul nuw nsw i64 %14, 3
  %16 = getelementptr inbounds nuw i8, ptr addrspace(1) %2, i64 %15
  %17 = load i8, ptr addrspace(1) %16, align 1, !tbaa !14
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %16, i64 1
  %19 = zext i8 %17 to i32
  %20 = mul nuw nsw i32 %19, 77
  %21 = load <2 x i8>, ptr addrspace(1) %18, align 1, !tbaa !14
  %22 = zext <2 x i8> %21 to <2 x i32>
  %23 = mul nuw nsw <2 x i32> %22, <i32 150, i32 29>
  %24 = extractelement <2 x i32> %23, i64 0
  %25 = add nuw nsw i32 %24, %20
  %26 = extractelement <2 x i32> %23, i64 1
  %27 = add nuw nsw i32 %25, %26
  %28 = lshr i32 %27, 8
  %29 = trunc nuw i32 %28 to i8
  %30 = getelementptr inbounds nuw i8, ptr addrspace(1) %0, i64 %14
  store i8 %29, ptr addrspace(1) %30, align 1, !tbaa !14
  %31 = zext nneg i32 %28 to i64
  %32 = getelementptr inbounds nuw i16, ptr addrspace(1) %3, i64 %31
  %33 = load i16, ptr addrspace(1) %32, align 2, !tbaa !15
  %34 = mul i16 %33, 257
  %35 = extractelement <2 x i32> %22, i64 1
  %36 = xor i32 %35, %19
  %37 = zext nneg i32 %36 to i64
  %38 = getelementptr inbounds nuw i16, ptr addrspace(1) %3, i64 %37
  %39 = load i16, ptr addrspace(1) %38, align 2, !tbaa !15
  %40 = add i16 %34, %39
  %41 = getelementptr inbounds nuw i16, ptr addrspace(1) %1, i64 %14
  store i16 %40, ptr addrspace(1) %41, align 2, !tbaa !15
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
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
!8 = !{i32 1, i32 1, i32 1, i32 1}
!9 = !{!"none", !"none", !"none", !"none"}
!10 = !{!"uchar*", !"ushort*", !"uchar*", !"ushort*"}
!11 = !{!"", !"", !"const", !"const"}
!12 = !{i16 1, i16 1025}
!13 = !{}
!14 = !{!6, !6, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"short", !6, i64 0}
