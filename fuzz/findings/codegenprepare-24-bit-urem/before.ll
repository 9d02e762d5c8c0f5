target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k134(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [36 x i8], ptr addrspace(1) %out, i32 %0
  %inputs = getelementptr [32 x i8], ptr addrspace(4) %in, i32 %0
  %1 = call i64 @k134.f1(ptr addrspace(1) %results, ptr addrspace(4) %inputs)
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

define internal i64 @k134.f1(ptr addrspace(1) %results, ptr addrspace(4) %inputs) #0 {
entry:
  %0 = getelementptr i8, ptr addrspace(4) %inputs, i32 4
  %1 = load i32, ptr addrspace(4) %0, align 4
  %2 = lshr i32 %1, 8
  %3 = load i32, ptr addrspace(4) %inputs, align 4
  %4 = lshr i32 %3, 8
  %5 = icmp eq i32 %4, 0
  %6 = select i1 %5, i32 1, i32 %4
  %7 = urem i32 %2, %6
  store i32 %7, ptr addrspace(1) %results, align 4
  ret i64 0
}

attributes #0 = { "target-cpu"="gfx942" }
