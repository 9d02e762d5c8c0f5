target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1010460(ptr addrspace(1) %out, ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 12, i32 159744)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  %2 = load i8, ptr addrspace(7) %1, align 1
  store [1 x i8] [i8 7], ptr addrspace(7) %1, align 1
  %3 = sext i8 %2 to i32
  store i32 %3, ptr addrspace(1) %out, align 4
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx942" }
