; A flat pointer that is cast back lands in the block, whatever it went through. One that is cast
; to another space is no round trip.
; PASS: sw-lower-lds<no-asan>
; LACKS @direct: addrspacecast
; LACKS @stepped: addrspacecast
; HAS @to_global: addrspacecast ptr %flat to ptr addrspace(1)
; LACKS: sw.lds.check
; MISLEAD out-of-bounds: addrspacecast ptr %same to ptr addrspace(3) => call ptr addrspace(3) @pretend(ptr %same)

@tile = internal addrspace(3) global [192 x i32] poison

define internal ptr addrspace(3) @pretend(ptr %flat) {
  ret ptr addrspace(3) poison
}

define internal void @direct(ptr %same) {
  %local = addrspacecast ptr %same to ptr addrspace(3)
  store i32 3, ptr addrspace(3) %local
  ret void
}

define internal void @stepped(ptr noalias %flat, i1 %far) {
entry:
  %next = getelementptr inbounds i32, ptr %flat, i64 1
  br i1 %far, label %again, label %join
again:
  %last = getelementptr inbounds i32, ptr %next, i64 1
  br label %join
join:
  %merged = phi ptr [ %next, %entry ], [ %last, %again ]
  %chosen = select i1 %far, ptr %merged, ptr %next
  %local = addrspacecast ptr %chosen to ptr addrspace(3)
  store i32 40, ptr addrspace(3) %local
  ret void
}

define internal void @to_global(ptr %flat, i32 %value) {
  %global = addrspacecast ptr %flat to ptr addrspace(1)
  store i32 %value, ptr addrspace(1) %global
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %far) #0 !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %mine = getelementptr inbounds [3 x i32], ptr addrspace(3) @tile, i32 %tid
  store <3 x i32> zeroinitializer, ptr addrspace(3) %mine, align 4
  %flat = addrspacecast ptr addrspace(3) %mine to ptr
  call void @direct(ptr %flat)
  call void @stepped(ptr %flat, i1 %far)
  %all = load <3 x i32>, ptr addrspace(3) %mine, align 4
  %first = extractelement <3 x i32> %all, i32 0
  %second = extractelement <3 x i32> %all, i32 1
  %sum = add i32 %first, %second
  %flat.slot = addrspacecast ptr addrspace(1) %slot to ptr
  call void @to_global(ptr %flat.slot, i32 %sum)
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
