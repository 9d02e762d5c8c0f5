; Loads, stores, atomics and memory intrinsics all move.
; PASS: sw-lower-lds
; LACKS: @tile
; HAS: call void @llvm.memset.p1.i32(ptr addrspace(1)
; HAS: call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1)
; HAS: atomicrmw add ptr addrspace(1)
; HAS: cmpxchg ptr addrspace(1)
; HAS: call void @sw.lds.check.store(
; HAS: call void @__asan_poison_region(
; LACKS @k: amdgpu-no-
; FAULT denied-input: "uniform-work-group-size"="true" => "uniform-work-group-size"="true" "amdgpu-no-workitem-id-y"
; FAULT out-of-bounds: (i64 616, => (i64 544,
; FAULT undef-value: call void @llvm.memset => ; call void @llvm.memset

@tile = internal addrspace(3) global [128 x i32] poison
@total = internal addrspace(3) global i32 poison

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) "amdgpu-no-workitem-id-y" #0 !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %mine = getelementptr inbounds i32, ptr addrspace(3) @tile, i32 %tid
  call void @llvm.memset.p3.i32(ptr addrspace(3) align 4 %mine, i8 1, i32 4, i1 false)
  call void @llvm.memcpy.p3.p1.i32(ptr addrspace(3) @total, ptr addrspace(1) %in, i32 4, i1 false)
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %ignored = atomicrmw add ptr addrspace(3) @total, i32 %tid syncscope("workgroup") monotonic
  %swapped = cmpxchg ptr addrspace(3) %mine, i32 16843009, i32 %tid monotonic monotonic
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %other = xor i32 %tid, 127
  %theirs = getelementptr inbounds i32, ptr addrspace(3) @tile, i32 %other
  %a = load i32, ptr addrspace(3) %theirs
  %b = load i32, ptr addrspace(3) @total
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 128, i32 1, i32 1}
