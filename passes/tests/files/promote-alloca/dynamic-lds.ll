; A launch may ask for all the LDS that these kernels leave.
; PASS: promote-alloca<no-vector>
; UNCHANGED
; REMARK: @in_callee: %cell stays in scratch: no vector, as that is switched off; no LDS, as the kernel can reach dynamic LDS
; REMARK: @argument: %cell stays in scratch: no vector, as that is switched off; no LDS, as the kernel can reach dynamic LDS
; MISLEAD lds-overflow: global [0 x i32] => global [2 x i32]

@dynamic = external addrspace(3) global [0 x i32]

define internal void @touch() {
  store i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @dynamic, i32 1)
  ret void
}

define amdgpu_kernel void @in_callee(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %cell = alloca i32, addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %tid, ptr addrspace(5) %cell
  call void @touch()
  %value = load i32, ptr addrspace(5) %cell
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

define amdgpu_kernel void @argument(ptr addrspace(1) %out, ptr addrspace(3) %region) #0 !reqd_work_group_size !0 {
  %cell = alloca i32, addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %tid, ptr addrspace(5) %cell
  %value = load i32, ptr addrspace(5) %cell
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
