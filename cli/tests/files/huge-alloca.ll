define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %index) {
  %all = alloca [8589934592 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %all, i32 %index
  store i32 1, ptr addrspace(5) %at
  %value = load i32, ptr addrspace(5) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}
