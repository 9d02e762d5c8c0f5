; Votes, reductions, moves between lanes, whole-wave mode and the control-flow intrinsics.
target triple = "amdgcn-amd-amdhsa"

define internal i32 @lane() {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  ret i32 %lane
}

; Stores each lane's value in its element of a row of 64.
define internal void @put(ptr addrspace(1) %out, i32 %row, i32 %value) {
  %lane = call i32 @lane()
  %at = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %row, i32 %lane
  store i32 %value, ptr addrspace(1) %at
  ret void
}

; expect arg0 i32: 0 10 2 10
; expect arg0[64] i32: 64 1 66 1
; expect arg0[128] i32: 128 4 130 4
; expect arg0[192] i32: 192 8 194 8
define amdgpu_kernel void @only_active_lanes_count(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @lane()
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %inside, label %done
inside:
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %votes.32 = trunc i64 %votes to i32
  call void @put(ptr addrspace(1) %out, i32 0, i32 %votes.32)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %first)
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %lane, i32 0)
  call void @put(ptr addrspace(1) %out, i32 2, i32 %sum)
  %above = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %lane, i32 1, i32 34)
  %above.32 = trunc i64 %above to i32
  call void @put(ptr addrspace(1) %out, i32 3, i32 %above.32)
  br label %done
done:
  ret void
}

; with latitude
; expect arg0 i32: 3 3 3 3
; expect arg0[64] i32: varies varies
; expect arg0[128] i32: 1 2 3 varies
; expect arg0[192] i32: 0 0 3 0
define amdgpu_kernel void @inactive_lanes_are_unspecified(ptr addrspace(1) %out) {
  %lane = call i32 @lane()
  %last = call i32 @llvm.amdgcn.readlane.i32(i32 %lane, i32 67)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %last)
  %stale = call i32 @llvm.amdgcn.readlane.i32(i32 %lane, i32 4)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %stale)
  %own = shl i32 %lane, 2
  %next = add i32 %own, 4
  %pulled = call i32 @llvm.amdgcn.ds.bpermute(i32 %next, i32 %lane)
  call void @put(ptr addrspace(1) %out, i32 2, i32 %pulled)
  %pushed = call i32 @llvm.amdgcn.ds.permute(i32 8, i32 %lane)
  call void @put(ptr addrspace(1) %out, i32 3, i32 %pushed)
  ret void
}

; expect bad-operand: the lane number must be uniform
define amdgpu_kernel void @divergent_lane_number(ptr addrspace(1) %out) {
  %lane = call i32 @lane()
  %value = call i32 @llvm.amdgcn.readlane.i32(i32 %lane, i32 %lane)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx1030 +wavefrontsize64
; expect arg0[31] i32: 1 33
; expect arg0[78] i32: 15 14 17 16
; expect arg0[142] i32: 30 31 0 1
; expect arg0[192] i32: 7 6 5 4 3 2 1 0 15
define amdgpu_kernel void @rdna_halves_and_rows(ptr addrspace(1) %out) {
  %lane = call i32 @lane()
  %half = call i32 @llvm.amdgcn.ds.bpermute(i32 4, i32 %lane)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %half)
  %pair = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %lane, i32 353, i32 15, i32 15, i1 true)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %pair)
  %across = call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %lane, i32 u0x76543210, i32 u0xfedcba98, i1 true, i1 false)
  call void @put(ptr addrspace(1) %out, i32 2, i32 %across)
  %reversed = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %lane, i32 342391)
  call void @put(ptr addrspace(1) %out, i32 3, i32 %reversed)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; expect arg0[15] i32: 13 -1 -1 16 17 -1
; expect arg0[95] i32: 15 48
; expect arg0[159] i32: 31 100
; expect arg0[192] i32: 32
; expect arg0[224] i32: 132
define amdgpu_kernel void @masks_swizzles_and_swaps(ptr addrspace(1) %out) {
  %lane = call i32 @lane()
  %shifted = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %lane, i32 274, i32 15, i32 9, i1 false)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %shifted)
  %flipped = call i32 @llvm.amdgcn.ds.swizzle(i32 %lane, i32 16415)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %flipped)
  %other = add i32 %lane, 100
  %both = call { i32, i32 } @llvm.amdgcn.permlane32.swap(i32 %lane, i32 %other, i1 false, i1 false)
  %a = extractvalue { i32, i32 } %both, 0
  %b = extractvalue { i32, i32 } %both, 1
  call void @put(ptr addrspace(1) %out, i32 2, i32 %a)
  call void @put(ptr addrspace(1) %out, i32 3, i32 %b)
  ret void
}

; with gfx1100
; expect missing-feature: gfx1100 has no DPP control 0x142
define amdgpu_kernel void @row_broadcast_on_rdna() {
  %value = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 1, i32 322, i32 15, i32 15, i1 false)
  ret void
}

; expect missing-feature: gfx942 has no @llvm.amdgcn.permlane64
define amdgpu_kernel void @permlane_on_cdna() {
  %value = call i32 @llvm.amdgcn.permlane64.i32(i32 1)
  ret void
}

; The sum passes through lanes 0 and 2, which the branch has turned off.
; with latitude
; expect arg0 i32: 0 101 2 204
; expect arg0[64] i32: 64 varies 66 varies
define amdgpu_kernel void @whole_wave_scan(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @lane()
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %inside, label %done
inside:
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %lane, i32 100)
  %by.1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %all, i32 273, i32 15, i32 15, i1 false)
  %pairs = add i32 %all, %by.1
  %by.2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %pairs, i32 274, i32 15, i32 15, i1 false)
  %quads = add i32 %pairs, %by.2
  %sum = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %quads)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %sum)
  %unset = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %lane, i32 273, i32 15, i32 15, i1 false)
  %stale = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %unset)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %stale)
  br label %done
done:
  ret void
}

; Lane 0 takes the first arm. The others count to their number in a loop.
; expect arg0 i32: -1 1 2 3
; expect arg0[64] i32: 14 14 14 14
define amdgpu_kernel void @annotated_control_flow(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @lane()
  %is.first = icmp eq i32 %lane, 0
  %if = call { i1, i64 } @llvm.amdgcn.if.i64(i1 %is.first)
  %takes.then = extractvalue { i1, i64 } %if, 0
  %rest = extractvalue { i1, i64 } %if, 1
  br i1 %takes.then, label %then, label %flow
then:
  br label %flow
flow:
  %early = phi i32 [ -1, %then ], [ poison, %entry ]
  %else = call { i1, i64 } @llvm.amdgcn.else.i64.i64(i64 %rest)
  %takes.else = extractvalue { i1, i64 } %else, 0
  %finished = extractvalue { i1, i64 } %else, 1
  br i1 %takes.else, label %loop, label %join
loop:
  %broken = phi i64 [ 0, %flow ], [ %left, %loop ]
  %count = phi i32 [ 0, %flow ], [ %next, %loop ]
  %next = add i32 %count, 1
  %enough = icmp eq i32 %next, %lane
  %left = call i64 @llvm.amdgcn.if.break.i64(i1 %enough, i64 %broken)
  %leaves = call i1 @llvm.amdgcn.loop.i64(i64 %left)
  br i1 %leaves, label %exit, label %loop
exit:
  call void @llvm.amdgcn.end.cf.i64(i64 %left)
  br label %join
join:
  %result = phi i32 [ %early, %flow ], [ %next, %exit ]
  call void @llvm.amdgcn.end.cf.i64(i64 %finished)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %result)
  %rest.32 = trunc i64 %rest to i32
  call void @put(ptr addrspace(1) %out, i32 1, i32 %rest.32)
  ret void
}

; Each wave reads what the other stored ahead of its signal.
;; grid = [64]
;; workgroup = [64]
; with gfx1200 races
; expect arg0[95] i32: 163 100
define amdgpu_kernel void @split_barrier(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %value = add i32 %id, 100
  store i32 %value, ptr addrspace(1) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  %peer = xor i32 %id, 32
  call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %theirs = getelementptr i32, ptr addrspace(1) %out, i32 %peer
  %seen = load i32, ptr addrspace(1) %theirs
  %result = getelementptr i32, ptr addrspace(1) %own, i32 64
  store i32 %seen, ptr addrspace(1) %result
  ret void
}

; with gfx1200
; expect hang: barrier
define amdgpu_kernel void @wait_without_signal() {
  call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  ret void
}

; In the partial group the two rows share a wave here, but perhaps not on a GPU.
;; grid = [89, 2]
;; workgroup = [64, 2]
; with latitude
; expect uncertain: Unspecified
define amdgpu_kernel void @rows_of_a_partial_group(ptr addrspace(1) %in) {
  %row = call i32 @llvm.amdgcn.workitem.id.y()
  %at = getelementptr i32, ptr addrspace(1) %in, i32 %row, !amdgpu.uniform !{}
  %value = load i32, ptr addrspace(1) %at
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %value)
  ret void
}
