target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1006435(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.z()
  %inputs = getelementptr [36 x i8], ptr addrspace(1) %in, i32 %0
  %1 = load <2 x i32>, ptr addrspace(1) %inputs, align 4
  %2 = or <2 x i32> %1, <i32 256, i32 -1>
  store <2 x i32> %2, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.z()

attributes #0 = { "target-cpu"="gfx942" }
