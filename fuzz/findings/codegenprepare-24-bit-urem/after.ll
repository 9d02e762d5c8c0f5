; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k134(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [36 x i8], ptr addrspace(1) %out, i32 %0
  %inputs = getelementptr [32 x i8], ptr addrspace(4) %in, i32 %0
  %1 = call i64 @k134.f1(ptr addrspace(1) %results, ptr addrspace(4) %inputs)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

define internal i64 @k134.f1(ptr addrspace(1) %results, ptr addrspace(4) %inputs) #0 {
entry:
  %0 = getelementptr i8, ptr addrspace(4) %inputs, i32 4
  %1 = load i32, ptr addrspace(4) %0, align 4
  %2 = lshr i32 %1, 8
  %3 = load i32, ptr addrspace(4) %inputs, align 4
  %4 = lshr i32 %3, 8
  %5 = icmp eq i32 %4, 0
  %6 = select i1 %5, i32 1, i32 %4
  %7 = uitofp i32 %2 to float
  %8 = uitofp i32 %6 to float
  %9 = call fast float @llvm.amdgcn.rcp.f32(float %8)
  %10 = fmul fast float %7, %9
  %11 = call fast float @llvm.trunc.f32(float %10)
  %12 = fneg fast float %11
  %13 = call fast float @llvm.fma.f32(float %12, float %8, float %7)
  %14 = fptoui float %11 to i32
  %15 = call fast float @llvm.fabs.f32(float %13)
  %16 = call fast float @llvm.fabs.f32(float %8)
  %17 = fcmp fast oge float %15, %16
  %18 = select i1 %17, i32 1, i32 0
  %19 = add i32 %14, %18
  %20 = mul i32 %19, %6
  %21 = sub i32 %2, %20
  %22 = and i32 %21, 16777215
  store i32 %22, ptr addrspace(1) %results, align 4
  ret i64 0
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.rcp.f32(float) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.trunc.f32(float) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fma.f32(float, float, float) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #2

attributes #0 = { "target-cpu"="gfx942" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
