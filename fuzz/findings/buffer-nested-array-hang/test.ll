; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=amdgpu-lower-buffer-fat-pointers < %s > /dev/null

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k107(ptr addrspace(1) %out, ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 384, i32 822243328)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  %2 = load [3 x [1 x i32]], ptr addrspace(7) %1, align 4
  store [3 x [1 x i32]] %2, ptr addrspace(1) %out, align 4
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx1030" }
