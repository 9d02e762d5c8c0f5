; A launch may ask for all the LDS that these kernels leave.
; PASS: sw-lower-lds
; UNCHANGED
; REMARK: @array: left alone: the block's address needs 8 bytes
; REMARK: @argument: left alone: the block's address needs 8 bytes
; MISLEAD lds-overflow: @word = internal addrspace(3) global i32 => @word = internal addrspace(3) global i64

@word = internal addrspace(3) global i32 poison
@dynamic = external addrspace(3) global [0 x i32]

define amdgpu_kernel void @array(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  store i32 1, ptr addrspace(3) @word
  store i32 20, ptr addrspace(3) @dynamic
  %value = load i32, ptr addrspace(3) @dynamic
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @argument(ptr addrspace(1) %out, ptr addrspace(3) %region) #0 !reqd_work_group_size !0 {
  store i32 20, ptr addrspace(3) %region
  %value = load i32, ptr addrspace(3) %region
  store i32 %value, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,1" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 1, i32 1, i32 1}
