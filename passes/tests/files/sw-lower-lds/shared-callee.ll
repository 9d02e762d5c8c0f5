; A callee that other code can call stays as it is, and the lowered kernel calls a copy.
; PASS: sw-lower-lds<sanitized-only>
; HAS @sanitized: call i32 @twice.sw.lds(
; HAS @plain: call i32 @twice(
; HAS @twice: ptr addrspace(3) @scratch
; HAS @twice.sw.lds: ptr addrspace(3) @sw.lds.block
; FAULT false-dereferenceable: call i32 @twice.sw.lds( => call i32 @twice(

@word = internal addrspace(3) global i32 poison
@scratch = internal addrspace(3) global i32 poison

define internal i32 @twice(ptr addrspace(3) dereferenceable(4) %pointer) {
  %once = load i32, ptr addrspace(3) %pointer
  store i32 %once, ptr addrspace(3) @scratch
  %again = load i32, ptr addrspace(3) @scratch
  %sum = add i32 %once, %again
  ret i32 %sum
}

define amdgpu_kernel void @sanitized(ptr addrspace(1) %out, i32 %n) sanitize_address #0 !reqd_work_group_size !0 {
  store i32 %n, ptr addrspace(3) @word
  %sum = call i32 @twice(ptr addrspace(3) @word)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @plain(ptr addrspace(1) %out, i32 %n) #0 !reqd_work_group_size !0 {
  store i32 %n, ptr addrspace(3) @word
  %sum = call i32 @twice(ptr addrspace(3) @word)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,1" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 1, i32 1, i32 1}
