; PASS: preload-kernel-arguments
; UNCHANGED
; REMARK: gfx900 preloads no arguments

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) "target-cpu"="gfx900" {
  store i32 %n, ptr addrspace(1) %out
  ret void
}
