; @common has one address in all kernels. @some has two, so its callee needs the kernel's id.
; PASS: lower-module-lds
; HAS @bump_common: ptr addrspace(3) @llvm.amdgcn.module.lds
; HAS @bump_some: @llvm.amdgcn.lds.offset.table
; LACKS @bump_some: "amdgpu-no-lds-kernel-id"
; LACKS @between: "amdgpu-no-lds-kernel-id"
; LACKS @a: "amdgpu-no-lds-kernel-id"
; HAS @c: "amdgpu-no-lds-kernel-id"
; HAS @a: !llvm.amdgcn.lds.kernel.id
; LACKS @c: !llvm.amdgcn.lds.kernel.id
; FAULT denied-input: @between() => @between() "amdgpu-no-lds-kernel-id"

@common = internal addrspace(3) global i32 poison
@some = internal addrspace(3) global i32 poison
@wide = internal addrspace(3) global i64 poison

define internal i32 @bump_common() "amdgpu-no-lds-kernel-id" {
  %old = atomicrmw add ptr addrspace(3) @common, i32 1 monotonic
  ret i32 %old
}

define internal i32 @bump_some() "amdgpu-no-lds-kernel-id" {
  %old = atomicrmw add ptr addrspace(3) @some, i32 1 monotonic
  ret i32 %old
}

define internal i32 @between() "amdgpu-no-lds-kernel-id" {
  %x = call i32 @bump_common()
  %y = call i32 @bump_some()
  %sum = add i32 %x, %y
  ret i32 %sum
}

define amdgpu_kernel void @a(ptr addrspace(1) %out) "amdgpu-no-lds-kernel-id" #0 !reqd_work_group_size !0 {
  store i32 10, ptr addrspace(3) @common
  store i32 200, ptr addrspace(3) @some
  %sum = call i32 @between()
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @b(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  store i32 30, ptr addrspace(3) @common
  store i32 400, ptr addrspace(3) @some
  store i64 -1, ptr addrspace(3) @wide
  %sum = call i32 @between()
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @c(ptr addrspace(1) %out) "amdgpu-no-lds-kernel-id" #0 !reqd_work_group_size !0 {
  store i32 50, ptr addrspace(3) @common
  %old = call i32 @bump_common()
  store i32 %old, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,1" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 1, i32 1, i32 1}
