; PASS: sw-lower-lds
; UNCHANGED
; REMARK: @k: left alone: a function that uses LDS may be called through a pointer

@word = internal addrspace(3) global i32 poison

define internal void @set() {
  store i32 1, ptr addrspace(3) @word
  ret void
}

define internal void @run(ptr %callee) {
  call void %callee()
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  call void @run(ptr @set)
  %one = load i32, ptr addrspace(3) @word
  store i32 %one, ptr addrspace(1) %out
  ret void
}
