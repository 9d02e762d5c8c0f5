; The first wave returns while the second still has barriers ahead, so it must not free the block.
; PASS: sw-lower-lds
; HAS: atomicrmw sub ptr addrspace(1) %sw.lds.block

@tile = internal addrspace(3) global [128 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %idle = icmp ult i32 %tid, 64
  br i1 %idle, label %early, label %work
early:
  ret void
work:
  %mine = getelementptr inbounds i32, ptr addrspace(3) @tile, i32 %tid
  store i32 %tid, ptr addrspace(3) %mine
  call void @llvm.amdgcn.s.barrier()
  %other = xor i32 %tid, 1
  %theirs = getelementptr inbounds i32, ptr addrspace(3) @tile, i32 %other
  %value = load i32, ptr addrspace(3) %theirs
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 128, i32 1, i32 1}
