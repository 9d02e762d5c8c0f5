; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@k35.private.1 = internal unnamed_addr addrspace(3) global [1024 x [1 x i16]] poison, align 4

define amdgpu_kernel void @k35() #0 {
entry:
  %0 = call noalias nonnull dereferenceable(64) ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %1 = getelementptr inbounds i32, ptr addrspace(4) %0, i64 1
  %2 = load i32, ptr addrspace(4) %1, align 4, !invariant.load !0
  %3 = getelementptr inbounds i32, ptr addrspace(4) %0, i64 2
  %4 = load i32, ptr addrspace(4) %3, align 4, !range !1, !invariant.load !0
  %5 = lshr i32 %2, 16
  %6 = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %7 = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y()
  %8 = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z()
  %9 = mul nuw nsw i32 %5, %4
  %10 = mul i32 %9, %6
  %11 = mul nuw nsw i32 %7, %4
  %12 = add i32 %10, %11
  %13 = add i32 %12, %8
  %14 = getelementptr inbounds [1024 x [1 x i16]], ptr addrspace(3) @k35.private.1, i32 0, i32 %13
  store i16 6, ptr addrspace(3) %14, align 4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef nonnull align 4 ptr addrspace(4) @llvm.amdgcn.dispatch.ptr() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #1

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{}
!1 = !{i32 0, i32 1025}
