define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  br label %loop
}
