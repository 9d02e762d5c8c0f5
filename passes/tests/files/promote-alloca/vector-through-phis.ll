; PASS: promote-alloca
; LACKS: alloca
; HAS: phi <4 x i32>

define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %which) #0 !reqd_work_group_size !0 {
entry:
  %table = alloca [4 x i32], addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %end = getelementptr inbounds i32, ptr addrspace(5) %table, i32 4
  br label %fill
fill:
  %cursor = phi ptr addrspace(5) [ %table, %entry ], [ %next, %fill ]
  %value = phi i32 [ %tid, %entry ], [ %more, %fill ]
  store i32 %value, ptr addrspace(5) %cursor
  %more = mul i32 %value, 3
  %next = getelementptr inbounds i32, ptr addrspace(5) %cursor, i32 1
  %again = icmp ult ptr addrspace(5) %next, %end
  br i1 %again, label %fill, label %read
read:
  %chosen = select i1 %which, ptr addrspace(5) %table, ptr addrspace(5) %cursor
  %result = load i32, ptr addrspace(5) %chosen
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
