; PASS: promote-alloca<no-vector;no-lds>
; UNCHANGED

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %cell = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %cell
  %one = load i32, ptr addrspace(5) %cell
  store i32 %one, ptr addrspace(1) %out
  ret void
}
