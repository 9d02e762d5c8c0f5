target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k2009395(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [12 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load i16, ptr addrspace(4) %inputs, align 4
  %1 = bitcast i16 %0 to half
  %2 = call half @llvm.fabs.f16(half %1)
  %3 = bitcast half %2 to i16
  %4 = sub i16 0, %3
  store i16 %4, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

declare half @llvm.fabs.f16(half)

attributes #0 = { "target-cpu"="gfx1201" }
