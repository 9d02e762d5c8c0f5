; Static LDS, dynamic LDS and a pointer argument's region stay apart, and keep their alignment.
; PASS: sw-lower-lds
; HAS: getelementptr i8, ptr addrspace(3) %region, i32 128
; HAS: getelementptr i8, ptr addrspace(3) @dynamic, i32 128
; LACKS @k: "amdgpu-no-dispatch-ptr"
; FAULT wrong-value: %region, i32 128 => @dynamic, i32 128
; FAULT sanitizer-report: @dynamic, i32 128 => @dynamic, i32 0
; FAULT denied-input: "uniform-work-group-size"="true" => "uniform-work-group-size"="true" "amdgpu-no-dispatch-ptr"

@pair = internal addrspace(3) global i64 poison, align 64
@dynamic = external addrspace(3) global [0 x i32]

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) align 4 %region) "amdgpu-no-dispatch-ptr" #0 !reqd_work_group_size !0 {
  store i64 1, ptr addrspace(3) @pair, align 64
  store i32 20, ptr addrspace(3) @dynamic
  store i32 300, ptr addrspace(3) %region
  %a = load i32, ptr addrspace(3) @pair
  %b = load i32, ptr addrspace(3) @dynamic
  %c = load i32, ptr addrspace(3) %region
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %c
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,1" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 1, i32 1, i32 1}
