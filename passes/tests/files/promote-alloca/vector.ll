; Offsets may be negative, and indices wider than a private pointer.
; PASS: promote-alloca
; REMARK: %table is now a vector of 4 elements
; LACKS: alloca
; LACKS: addrspace(3)

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %n) #0 !reqd_work_group_size !0 {
  %table = alloca [4 x i32], addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  call void @llvm.memset.p5.i32(ptr addrspace(5) %table, i8 1, i32 16, i1 false)
  %index = and i64 %n, 4294967299
  %chosen = getelementptr i32, ptr addrspace(5) %table, i64 %index
  store i32 %tid, ptr addrspace(5) %chosen
  %end = getelementptr inbounds i32, ptr addrspace(5) %table, i32 4
  %last = getelementptr inbounds i8, ptr addrspace(5) %end, i32 -4
  %value = load i32, ptr addrspace(5) %last
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
