; PASS: promote-alloca
; UNCHANGED
; REMARK: %escapes stays in scratch: its address is passed to a call
; REMARK: %insists stays in scratch: it has a volatile access
; REMARK: %left stays in scratch: a select merges its address with another
; REMARK: %huge stays in scratch: no vector, as it is larger than a register tuple; no LDS, as its slices do not fit

define internal void @set(ptr addrspace(5) %cell) {
  store i32 1, ptr addrspace(5) %cell
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %which) {
  %escapes = alloca i32, addrspace(5)
  %insists = alloca i32, addrspace(5)
  %left = alloca i32, addrspace(5)
  %right = alloca i32, addrspace(5)
  %huge = alloca [100 x i32], addrspace(5)
  call void @set(ptr addrspace(5) %escapes)
  store volatile i32 2, ptr addrspace(5) %insists
  %either = select i1 %which, ptr addrspace(5) %left, ptr addrspace(5) %right
  store i32 3, ptr addrspace(5) %either
  store i32 4, ptr addrspace(5) %huge
  %four = load i32, ptr addrspace(5) %huge
  store i32 %four, ptr addrspace(1) %out
  ret void
}
