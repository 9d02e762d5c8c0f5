; PASS: lower-module-lds
; UNCHANGED
; REMARK: LDS variables have their addresses already

@word = internal addrspace(3) global i32 poison, !absolute_symbol !0

define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-lds-size"="4" {
  store i32 1, ptr addrspace(3) @word
  %one = load i32, ptr addrspace(3) @word
  store i32 %one, ptr addrspace(1) %out
  ret void
}

!0 = !{i32 0, i32 1}
