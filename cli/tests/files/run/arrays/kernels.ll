@calls = addrspace(1) global i32 40

define amdgpu_kernel void @idle(ptr addrspace(1) %data) {
  ret void
}

define amdgpu_kernel void @divide(ptr addrspace(1) %in, ptr addrspace(1) %out, float %by) !kernel_arg_base_type !{!"float*", !"float*", !"float"} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  %value = load float, ptr addrspace(1) %from
  %quotient = fdiv float %value, %by
  store float %quotient, ptr addrspace(1) %to
  ret void
}

; Stores through the pointer in a structure, and 4 GiB into a sparse buffer.
define amdgpu_kernel void @scatter({ i32, ptr addrspace(1) } %pair, ptr addrspace(1) %sparse) {
  %value = extractvalue { i32, ptr addrspace(1) } %pair, 0
  %behind = extractvalue { i32, ptr addrspace(1) } %pair, 1
  store i32 %value, ptr addrspace(1) %behind
  %far = getelementptr i8, ptr addrspace(1) %sparse, i64 4294967296
  store i32 9, ptr addrspace(1) %far
  %before = atomicrmw add ptr addrspace(1) @calls, i32 2 monotonic
  ret void
}
