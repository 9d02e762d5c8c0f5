; Null stays null in both directions.
; PASS: sw-lower-lds
; LACKS: @word

@word = internal addrspace(3) global i32 poison

define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %given) #0 !reqd_work_group_size !0 {
  store i32 5, ptr addrspace(3) @word
  %flat = select i1 %given, ptr addrspacecast (ptr addrspace(3) @word to ptr), ptr null
  %local = addrspacecast ptr %flat to ptr addrspace(3)
  %back = addrspacecast ptr addrspace(3) %local to ptr
  %absent = icmp eq ptr %back, null
  br i1 %absent, label %end, label %read
read:
  %five = load i32, ptr %back
  store i32 %five, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,1" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 1, i32 1, i32 1}
