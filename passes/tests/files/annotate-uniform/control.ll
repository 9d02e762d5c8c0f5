; A phi is divergent where lanes that a branch parted meet again, and only there.
; PASS: annotate-uniform
; HAS: %by_lane = getelementptr i32, ptr addrspace(1) %in, i32 %met$
; HAS: %by_wave = getelementptr i32, ptr addrspace(1) %in, i32 %outer, !amdgpu.uniform
; FAULT false-uniform: %in, i32 %met => %in, i32 %met, !amdgpu.uniform !{}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i1 %skip) #0 !reqd_work_group_size !0 {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br i1 %skip, label %end, label %split
split:
  %odd = trunc i32 %tid to i1
  br i1 %odd, label %arm, label %join
arm:
  br label %join
join:
  %met = phi i32 [ 1, %arm ], [ 2, %split ]
  %by_lane = getelementptr i32, ptr addrspace(1) %in, i32 %met
  %a = load i32, ptr addrspace(1) %by_lane
  br label %end
end:
  %outer = phi i32 [ 3, %entry ], [ 4, %join ]
  %so_far = phi i32 [ 0, %entry ], [ %a, %join ]
  %by_wave = getelementptr i32, ptr addrspace(1) %in, i32 %outer
  %b = load i32, ptr addrspace(1) %by_wave
  %sum = add i32 %so_far, %b
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
