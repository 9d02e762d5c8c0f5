; No store is on the load's path, but another wave makes one before their barrier.
; PASS: annotate-uniform
; UNCHANGED
; REMARK: %seen may be clobbered: another wave can write, and synchronise before it
; FAULT false-noclobber: %seen = load i32, ptr addrspace(1) %box => %seen = load i32, ptr addrspace(1) %box, !amdgpu.noclobber !{}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %box) #0 !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %first = icmp ult i32 %tid, 64
  br i1 %first, label %send, label %receive
send:
  store i32 42, ptr addrspace(1) %box
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
receive:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %seen = load i32, ptr addrspace(1) %box
  store i32 %seen, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 128, i32 1, i32 1}
