; The exit's own condition is uniform, but some lanes skip it, and so leave in a later iteration.
; PASS: annotate-uniform
; HAS: br i1 %enough, label %end, label %latch, !amdgpu.uniform
; HAS: %after = getelementptr i32, ptr addrspace(1) %in, i32 %i$
; FAULT false-uniform: %in, i32 %i => %in, i32 %i, !amdgpu.uniform !{}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) #0 !reqd_work_group_size !0 {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %waits = icmp ult i32 %i, %tid
  br i1 %waits, label %latch, label %test
test:
  %enough = icmp ugt i32 %i, 2
  br i1 %enough, label %end, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
end:
  %after = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %a = load i32, ptr addrspace(1) %after
  store i32 %a, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
