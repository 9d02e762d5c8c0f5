; A function is denied what neither it nor its callees use, through recursion too.
; PASS: attributor
; HAS @leaf: "amdgpu-no-workitem-id-z"
; LACKS @leaf: "amdgpu-no-workitem-id-y"
; LACKS @middle: "amdgpu-no-workitem-id-y"
; HAS @middle: "amdgpu-no-dispatch-ptr"
; LACKS @k: "amdgpu-no-workitem-id-y"
; LACKS @k: "amdgpu-no-dispatch-ptr"
; HAS @k: "amdgpu-no-queue-ptr"
; FAULT denied-input: "amdgpu-no-workitem-id-z" => "amdgpu-no-workitem-id-y"

define internal i32 @leaf() {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret i32 %y
}

define internal i32 @middle(i32 %depth) {
  %done = icmp eq i32 %depth, 0
  br i1 %done, label %bottom, label %deeper
deeper:
  %less = sub i32 %depth, 1
  %inner = call i32 @middle(i32 %less)
  ret i32 %inner
bottom:
  %y = call i32 @leaf()
  ret i32 %y
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %field
  %y = call i32 @middle(i32 2)
  %sum = add i32 %y, %grid
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
