; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k77(ptr addrspace(1) %out, i32 %a2, i32 %a3) #0 {
entry:
  %0 = ashr i32 %a3, 8
  %1 = ashr i32 %a2, 8
  %2 = xor i32 %0, %1
  %3 = ashr i32 %2, 30
  %4 = or i32 %3, 1
  %5 = sitofp i32 %0 to float
  %6 = sitofp i32 %1 to float
  %7 = call fast float @llvm.amdgcn.rcp.f32(float %6)
  %8 = fmul fast float %5, %7
  %9 = call fast float @llvm.trunc.f32(float %8)
  %10 = fneg fast float %9
  %11 = call fast float @llvm.fma.f32(float %10, float %6, float %5)
  %12 = fptosi float %9 to i32
  %13 = call fast float @llvm.fabs.f32(float %11)
  %14 = call fast float @llvm.fabs.f32(float %6)
  %15 = fcmp fast oge float %13, %14
  %16 = select i1 %15, i32 %4, i32 0
  %17 = add i32 %12, %16
  %18 = shl i32 %17, 8
  %19 = ashr i32 %18, 8
  store i32 %19, ptr addrspace(1) %out, align 4
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.amdgcn.rcp.f32(float) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.trunc.f32(float) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fma.f32(float, float, float) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #1

attributes #0 = { "target-cpu"="gfx1201" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
