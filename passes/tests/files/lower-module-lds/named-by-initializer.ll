; PASS: lower-module-lds
; UNCHANGED
; REMARK: @word cannot move, as an initializer or alias holds its address

@word = internal addrspace(3) global i32 poison
@where = internal addrspace(4) constant ptr addrspace(3) @word

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %pointer = load ptr addrspace(3), ptr addrspace(4) @where
  store i32 1, ptr addrspace(3) %pointer
  %one = load i32, ptr addrspace(3) @word
  store i32 %one, ptr addrspace(1) %out
  ret void
}
