target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k105(ptr addrspace(1) %out, ptr addrspace(1) %shared) #0 {
entry:
  %0 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %shared, i16 0, i64 384, i32 159744)
  %1 = addrspacecast ptr addrspace(8) %0 to ptr addrspace(7)
  %2 = cmpxchg weak ptr addrspace(7) %1, i32 0, i32 0 syncscope("agent") seq_cst monotonic, align 4
  store { i32, i1 } %2, ptr addrspace(1) %out, align 1
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx942" }
