target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1014301(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [24 x i8], ptr addrspace(1) %in, i32 %item
  %0 = load <2 x float>, ptr addrspace(1) %inputs, align 4
  %1 = fneg <2 x float> %0
  store <2 x float> %1, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
