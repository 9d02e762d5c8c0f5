; Without an OS the arguments start at byte 36.
; PASS: lower-kernel-arguments
; HAS: i64 36
; HAS: i64 44

target triple = "amdgcn--"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  store i32 %n, ptr addrspace(1) %out
  ret void
}
