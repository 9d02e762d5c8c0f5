define internal i32 @deeper(i32 %depth) {
  %next = add i32 %depth, 1
  %below = call i32 @deeper(i32 %next)
  %sum = add i32 %below, %depth
  ret i32 %sum
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %sum = call i32 @deeper(i32 0)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
