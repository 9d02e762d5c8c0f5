; The hidden arguments start at byte 16, so those that end by their byte 16 fit.
; PASS: preload-kernel-arguments
; REMARK: preloads 4 hidden arguments
; HAS: i16 inreg "amdgpu-hidden-argument" %_hidden_group_size_x)
; LACKS: %size = load
; HAS: %rest = load i16
; HAS: %two = load i64
; FAULT volatile-mismatch: i32 inreg "amdgpu-hidden-argument" %_hidden_block_count_y, =>

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %two = load i64, ptr addrspace(4) %hidden, align 4
  %size.at = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %size = load i16, ptr addrspace(4) %size.at
  %rest.at = getelementptr i8, ptr addrspace(4) %size.at, i64 6
  %rest = load i16, ptr addrspace(4) %rest.at
  store volatile i64 %two, ptr addrspace(1) %out
  store volatile i16 %size, ptr addrspace(1) %out
  store volatile i16 %rest, ptr addrspace(1) %out
  ret void
}
