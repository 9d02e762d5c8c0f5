target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1008056(ptr addrspace(1) %out, ptr addrspace(4) %in) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %inputs = getelementptr [12 x i8], ptr addrspace(4) %in, i32 %item
  %0 = load <8 x i8>, ptr addrspace(4) %inputs, align 4
  %1 = bitcast <8 x i8> %0 to <2 x i32>
  %2 = bitcast <2 x i32> %1 to i64
  %3 = shl i64 %2, 31
  %4 = ashr i64 %3, 31
  store i64 %4, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
