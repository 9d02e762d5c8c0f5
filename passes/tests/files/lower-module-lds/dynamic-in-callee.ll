; Dynamic LDS starts after each kernel's own static LDS.
; PASS: lower-module-lds
; HAS @put: @llvm.amdgcn.dynlds.offset.table
; HAS @small: "amdgpu-lds-size"="16,16"
; HAS @none: "amdgpu-lds-size"="0,0"
; HAS: @llvm.amdgcn.small.dynlds = external addrspace(3) global [0 x i8], align 16, !absolute_symbol
; FAULT undef-value: ptrtoint (ptr addrspace(3) @llvm.amdgcn.small.dynlds => ptrtoint (ptr addrspace(3) @llvm.amdgcn.kernel.small.lds

@word = internal addrspace(3) global i32 poison
@dynamic = external addrspace(3) global [0 x i32], align 16

define internal void @put(i32 %value) {
  store i32 %value, ptr addrspace(3) @dynamic
  ret void
}

define amdgpu_kernel void @small(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(3) @word
  call void @put(i32 20)
  %a = load i32, ptr addrspace(3) @word
  %b = load i32, ptr addrspace(3) @dynamic
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @none(ptr addrspace(1) %out) {
  call void @put(i32 20)
  %b = load i32, ptr addrspace(3) @dynamic
  store i32 %b, ptr addrspace(1) %out
  ret void
}
