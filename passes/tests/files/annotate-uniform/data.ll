; PASS: annotate-uniform
; HAS: %shared = getelementptr i32, ptr addrspace(1) %in, i32 %group, !amdgpu.uniform
; HAS: %first = getelementptr i32, ptr addrspace(1) %in, i32 %lead, !amdgpu.uniform
; HAS: %own = getelementptr i32, ptr addrspace(1) %in, i32 %tid$
; HAS: %sent = getelementptr i32, ptr addrspace(1) %in, i32 %received$
; HAS: %kept = getelementptr i32, ptr addrspace(1) %in, i32 %private$
; HAS: br i1 %many, label %more, label %end, !amdgpu.uniform
; HAS: br i1 %low, label %write, label %end$
; FAULT false-uniform: %in, i32 %tid => %in, i32 %tid, !amdgpu.uniform !{}
; FAULT false-uniform: %in, i32 %received => %in, i32 %received, !amdgpu.uniform !{}
; FAULT false-uniform: label %write, label %end => label %write, label %end, !amdgpu.uniform !{}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) #0 !reqd_work_group_size !0 {
  %cell = alloca i32, addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %tid, ptr addrspace(5) %cell
  %private = load i32, ptr addrspace(5) %cell
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %lead = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %tid)
  %received = call i32 @llvm.amdgcn.ds.permute(i32 4, i32 5)
  %shared = getelementptr i32, ptr addrspace(1) %in, i32 %group
  %first = getelementptr i32, ptr addrspace(1) %in, i32 %lead
  %own = getelementptr i32, ptr addrspace(1) %in, i32 %tid
  %sent = getelementptr i32, ptr addrspace(1) %in, i32 %received
  %kept = getelementptr i32, ptr addrspace(1) %in, i32 %private
  %a = load i32, ptr addrspace(1) %shared
  %b = load i32, ptr addrspace(1) %first
  %c = load i32, ptr addrspace(1) %own
  %d = load i32, ptr addrspace(1) %sent
  %e = load i32, ptr addrspace(1) %kept
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %abcd = add i32 %ab, %cd
  %sum = add i32 %abcd, %e
  %many = icmp ne i32 %n, 3
  br i1 %many, label %more, label %end
more:
  %low = icmp ult i32 %tid, 40
  br i1 %low, label %write, label %end
write:
  store i32 %sum, ptr addrspace(1) %slot
  br label %end
end:
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
