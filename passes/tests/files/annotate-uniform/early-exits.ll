; The lanes that leave at the first branch meet others at a block that the second, which also
; diverges, does not join by itself.
; PASS: annotate-uniform
; HAS: %early.at = getelementptr i32, ptr addrspace(1) %in, i32 %i$
; HAS: %late.at = getelementptr i32, ptr addrspace(1) %in, i32 %j$
; FAULT false-uniform: %in, i32 %i => %in, i32 %i, !amdgpu.uniform !{}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) !reqd_work_group_size !0 {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %own = getelementptr i32, ptr addrspace(1) %in, i32 0
  %first = load i32, ptr addrspace(1) %own
  %leaves = icmp ult i32 %tid, 8
  br i1 %leaves, label %aside, label %second
aside:
  br label %early
second:
  %stays = icmp ult i32 %tid, 16
  br i1 %stays, label %early, label %third
third:
  %skips = icmp ult i32 %tid, 24
  br i1 %skips, label %late, label %last
last:
  br label %late
early:
  %i = phi i32 [ 1, %aside ], [ 2, %second ]
  %early.at = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %a = load i32, ptr addrspace(1) %early.at
  store i32 %a, ptr addrspace(1) %slot
  ret void
late:
  %j = phi i32 [ 3, %third ], [ 4, %last ]
  %late.at = getelementptr i32, ptr addrspace(1) %in, i32 %j
  %b = load i32, ptr addrspace(1) %late.at
  %sum = add i32 %b, %first
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
