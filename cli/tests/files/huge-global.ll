@all = addrspace(1) global [1099511627776 x i8] zeroinitializer

define amdgpu_kernel void @k(i64 %index) {
  %at = getelementptr i8, ptr addrspace(1) @all, i64 %index
  store i8 1, ptr addrspace(1) %at
  ret void
}
