; PASS: lower-kernel-arguments
; UNCHANGED
; REMARK: %out stays an argument: a load could not say that it is noalias
; REMARK: %flags stays an argument: a member does not fill its bytes

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, i32 %unused, [2 x i1] %flags) {
  %flag = extractvalue [2 x i1] %flags, 1
  store i1 %flag, ptr addrspace(1) %out
  ret void
}

define i32 @not_a_kernel(i32 %n) {
  ret i32 %n
}
