target triple = "amdgcn-amd-amdhsa"

@k1002226.lds2 = internal addrspace(3) global [32 x i32] poison, align 4
@k1002226.lds3 = internal addrspace(3) global [32 x i32] poison, align 4

define amdgpu_kernel void @k1002226(ptr addrspace(1) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [80 x i8], ptr addrspace(1) %in, i32 %item
  %0 = getelementptr i8, ptr addrspace(1) %inputs, i32 72
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %0, ptr addrspace(3) @k1002226.lds2, i32 4, i32 0, i32 0)
  %1 = getelementptr i8, ptr addrspace(1) %inputs, i32 76
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %1, ptr addrspace(3) @k1002226.lds3, i32 4, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)

attributes #0 = { "target-cpu"="gfx1030" }
