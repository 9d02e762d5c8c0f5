; opt-22 -passes=amdgpu-codegenprepare -S divide.ll
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @divide(ptr addrspace(1) %out, i8 %a, i8 %b) #0 {
  %a.32 = sext i8 %a to i32
  %b.32 = sext i8 %b to i32
  %1 = xor i32 %a.32, %b.32
  %2 = ashr i32 %1, 30
  %3 = or i32 %2, 1
  %4 = sitofp i32 %a.32 to float
  %5 = sitofp i32 %b.32 to float
  %6 = call fast float @llvm.amdgcn.rcp.f32(float %5)
  %7 = fmul fast float %4, %6
  %8 = call fast float @llvm.trunc.f32(float %7)
  %9 = fneg fast float %8
  %10 = call fast float @llvm.fma.f32(float %9, float %5, float %4)
  %11 = fptosi float %8 to i32
  %12 = call fast float @llvm.fabs.f32(float %10)
  %13 = call fast float @llvm.fabs.f32(float %5)
  %14 = fcmp fast oge float %12, %13
  %15 = select i1 %14, i32 %3, i32 0
  %16 = add i32 %11, %15
  %17 = shl i32 %16, 24
  %18 = ashr i32 %17, 24
  store i32 %18, ptr addrspace(1) %out, align 4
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

attributes #0 = { "target-cpu"="gfx942" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
