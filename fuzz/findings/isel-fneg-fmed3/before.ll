target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1000260(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [24 x i8], ptr addrspace(1) %out, i32 %0
  %inputs = getelementptr [60 x i8], ptr addrspace(1) %in, i32 %0
  %1 = load float, ptr addrspace(1) %inputs, align 4
  %2 = call float @llvm.amdgcn.fmed3.f32(float -5.000000e-01, float 0.000000e+00, float %1)
  %3 = fneg float %2
  store float %3, ptr addrspace(1) %results, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

declare float @llvm.amdgcn.fmed3.f32(float, float, float)

attributes #0 = { "target-cpu"="gfx90a" }
