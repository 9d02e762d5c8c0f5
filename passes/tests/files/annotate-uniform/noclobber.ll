; Only a global load in a kernel is tagged, and only if no write can come before it.
; PASS: annotate-uniform
; HAS: %fresh = load i32, ptr addrspace(1) %in, !amdgpu.noclobber
; HAS: %apart = load i32, ptr addrspace(1) %table, !amdgpu.noclobber
; HAS: %stale = load i32, ptr addrspace(1) %in$
; REMARK: %stale may be clobbered: a write can come before it
; HAS: %local = load i32, ptr addrspace(3) @cell$
; HAS: %fixed = load i32, ptr addrspace(4) %constant$
; HAS: %anywhere = load i32, ptr %flat$
; HAS: %called = load i32, ptr addrspace(1) @word$
; FAULT false-noclobber: %stale = load i32, ptr addrspace(1) %in => %stale = load i32, ptr addrspace(1) %in, !amdgpu.noclobber !{}

@cell = internal addrspace(3) global i32 poison
@word = addrspace(1) global i32 5

define internal i32 @fetch() {
  %called = load i32, ptr addrspace(1) @word
  ret i32 %called
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) noalias %table, ptr addrspace(4) noalias %constant, ptr noalias %flat) {
  store i32 1, ptr addrspace(3) @cell
  %fresh = load i32, ptr addrspace(1) %in
  %local = load i32, ptr addrspace(3) @cell
  %fixed = load i32, ptr addrspace(4) %constant
  %anywhere = load i32, ptr %flat
  store i32 77, ptr addrspace(1) %out
  %apart = load i32, ptr addrspace(1) %table
  %stale = load i32, ptr addrspace(1) %in
  %called = call i32 @fetch()
  %a = add i32 %fresh, %local
  %b = add i32 %fixed, %anywhere
  %c = add i32 %apart, %stale
  %ab = add i32 %a, %b
  %cd = add i32 %c, %called
  %sum = add i32 %ab, %cd
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
