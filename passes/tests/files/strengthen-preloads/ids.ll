; A kernel's bounds give its ids their ranges. A callee can run in any group.
; PASS: strengthen-preloads
; HAS @k: %tid = call noundef i32 @llvm.amdgcn.workitem.id.x(), !range
; HAS: !{i32 0, i32 128}
; HAS: !{i32 0, i32 1}
; HAS: !{i32 0, i32 1024}
; LACKS @k: %steady = freeze
; HAS @k: %wraps = freeze
; FAULT false-noundef: !{i32 0, i32 128} => !{i32 0, i32 127}
; FAULT poison-value: and i32 %wraps, 0 => and i32 %big, 0

define internal i32 @column() {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %x
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %mixed = xor i32 %tid, %group
  %steady = freeze i32 %mixed
  %big = shl nuw i32 %tid, 30
  %wraps = freeze i32 %big
  %masked = and i32 %wraps, 0
  %x = call i32 @column()
  %sum = add i32 %steady, %x
  %all = add i32 %sum, %masked
  store i32 %all, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 128, i32 1, i32 1}
