; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s > /dev/null

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1009846(i32 %n, ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 4336, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i64(i64 8, ptr addrspace(8) %0, i32 4088, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %n, ptr addrspace(8) %0, i32 4084, i32 0, i32 0)
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

declare void @llvm.amdgcn.raw.ptr.buffer.store.i64(i64, ptr addrspace(8), i32, i32, i32)

declare void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32, ptr addrspace(8), i32, i32, i32)

attributes #0 = { "target-cpu"="gfx942" }
