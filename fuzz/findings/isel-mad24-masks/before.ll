target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1007519(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [44 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load i64, ptr addrspace(4) %inputs, align 4
  %1 = and i64 %0, 16777215
  %2 = mul i64 %1, 16777215
  %3 = add i64 %0, %2
  store i64 %3, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
