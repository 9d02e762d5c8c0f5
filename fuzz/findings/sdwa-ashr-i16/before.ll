target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1005408(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [32 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load i16, ptr addrspace(4) %inputs, align 4
  %1 = ashr i16 %0, 8
  %2 = zext i16 %1 to i32
  %3 = shl i32 %2, 8
  store i32 %3, ptr addrspace(1) %out, align 4
  store i16 %0, ptr addrspace(1) %out, align 2
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx942" }
