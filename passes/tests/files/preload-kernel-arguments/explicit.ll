; gfx942 has 8 free user SGPRs here, and padding takes them too.
; PASS: preload-kernel-arguments
; HAS: @padded(i8 inreg %a, ptr addrspace(1) inreg %out, i32 inreg %b, i64 inreg %c, i32 %d)
; REMARK: preloading stops at %d: it does not fit in the free user SGPRs
; HAS: @by_reference(ptr addrspace(1) inreg %out, ptr addrspace(4) byref(i32) %whole, i32 %after)
; HAS: @aggregate(ptr addrspace(1) inreg %out, [2 x i32] %pair)

define amdgpu_kernel void @padded(i8 %a, ptr addrspace(1) %out, i32 %b, i64 %c, i32 %d) {
  %sum = add i32 %b, %d
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @by_reference(ptr addrspace(1) %out, ptr addrspace(4) byref(i32) %whole, i32 %after) {
  store i32 %after, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @aggregate(ptr addrspace(1) %out, [2 x i32] %pair) {
  store [2 x i32] %pair, ptr addrspace(1) %out
  ret void
}
