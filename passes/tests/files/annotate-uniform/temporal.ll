; Lanes leave the loop in different iterations. Inside it they agree on %i; after it they do not.
; PASS: annotate-uniform
; HAS: %inside = getelementptr i32, ptr addrspace(1) %in, i32 %i, !amdgpu.uniform
; HAS: %both = getelementptr i16, ptr addrspace(1) %in, i32 %i$
; HAS: %after = getelementptr i32, ptr addrspace(1) %in, i32 %next$
; FAULT false-uniform: %in, i32 %next => %in, i32 %next, !amdgpu.uniform !{}
; FAULT false-uniform: i16, ptr addrspace(1) %in, i32 %i => i16, ptr addrspace(1) %in, i32 %i, !amdgpu.uniform !{}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) #0 !reqd_work_group_size !0 {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %both = getelementptr i16, ptr addrspace(1) %in, i32 %i
  %a = load i32, ptr addrspace(1) %inside
  %early = load i16, ptr addrspace(1) %both
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %tid
  br i1 %more, label %loop, label %end
end:
  %after = getelementptr i32, ptr addrspace(1) %in, i32 %next
  %b = load i32, ptr addrspace(1) %after
  %late = load i16, ptr addrspace(1) %both
  %c = zext i16 %late to i32
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %c
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
