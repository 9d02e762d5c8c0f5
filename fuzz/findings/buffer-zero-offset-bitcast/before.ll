target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1001308(ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 144, i32 822243328)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  %2 = getelementptr i16, ptr addrspace(7) %1, i64 0
  call void @llvm.memset.p7.i64(ptr addrspace(7) align 4 %2, i8 0, i64 2, i1 false)
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

declare void @llvm.memset.p7.i64(ptr addrspace(7), i8, i64, i1)

attributes #0 = { "target-cpu"="gfx1201" "target-features"="+real-true16" }
