declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare void @llvm.amdgcn.s.barrier()

@row = internal addrspace(3) global [128 x i32] poison

;; grid = [128]
;; workgroup = [128]
; with races
; expect arg0 i32: 127 126
; expect arg0[126] i32: 1 0
define amdgpu_kernel void @barrier(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %own = getelementptr inbounds i32, ptr addrspace(3) @row, i32 %id
  store i32 %id, ptr addrspace(3) %own
  call void @llvm.amdgcn.s.barrier()
  %mirror = sub i32 127, %id
  %other = getelementptr inbounds i32, ptr addrspace(3) @row, i32 %mirror
  %v = load i32, ptr addrspace(3) %other
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

;; grid = [128]
;; workgroup = [128]
; with races
; expect race: @row
; expect arg0 i32: undef
; expect arg0[127] i32: undef
define amdgpu_kernel void @no_barrier(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %own = getelementptr inbounds i32, ptr addrspace(3) @row, i32 %id
  store i32 %id, ptr addrspace(3) %own
  %mirror = sub i32 127, %id
  %other = getelementptr inbounds i32, ptr addrspace(3) @row, i32 %mirror
  %v = load i32, ptr addrspace(3) %other
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; Stores of one value are harmless.
; with races
; expect arg0 i32: 7
define amdgpu_kernel void @same_value(ptr addrspace(1) %out) {
entry:
  store i32 7, ptr addrspace(1) %out
  ret void
}

; with races
; expect race: write of another value
; expect arg0 i32: undef
define amdgpu_kernel void @racing_stores(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(1) %out
  ret void
}

@sum = addrspace(3) global float 0.0
declare float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3), float, i32, i32, i1)

; An intrinsic that writes is work, whatever its name.
; expect divergent-barrier: has work to do
define amdgpu_kernel void @intrinsic_after_a_missed_barrier() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp eq i32 %id, 0
  br i1 %c, label %one, label %all
one:
  call void @llvm.amdgcn.s.barrier()
  br label %all
all:
  %old = call float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3) @sum, float 1.0, i32 0, i32 0, i1 false)
  ret void
}

; expect divergent-barrier: without lane
define amdgpu_kernel void @divergent_barrier(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp eq i32 %id, 0
  br i1 %c, label %one, label %all
one:
  call void @llvm.amdgcn.s.barrier()
  br label %all
all:
  call void @llvm.amdgcn.s.barrier()
  ret void
}

;; grid = [128]
;; workgroup = [128]
; Waves and lanes that have returned are not waited for.
; expect arg0 i32: 9 9 2
define amdgpu_kernel void @early_return(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %c = icmp ult i32 %id, 2
  br i1 %c, label %stay, label %exit
stay:
  call void @llvm.amdgcn.s.barrier()
  store i32 9, ptr addrspace(1) %slot
  br label %exit
exit:
  ret void
}

;; grid = [200]
;; workgroup = [128]
; expect arg0 i32: 10684
define amdgpu_kernel void @atomic_sum(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(1) %out, i32 %id monotonic
  ret void
}

; with latitude
; expect arg0 i32: 4
; expect arg1 i32: varies
define amdgpu_kernel void @atomic_order(ptr addrspace(1) %out, ptr addrspace(1) %tickets) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
  %own = getelementptr i32, ptr addrspace(1) %tickets, i32 %id
  store i32 %old, ptr addrspace(1) %own
  ret void
}

; expect arg1 i32: 0 1 0 0
define amdgpu_kernel void @compare_exchange(ptr addrspace(1) %flag, ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %pair = cmpxchg ptr addrspace(1) %flag, i32 0, i32 %id monotonic monotonic
  %won = extractvalue { i32, i1 } %pair, 1
  %wide = zext i1 %won to i32
  %v = mul i32 %wide, %id
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

;; grid = [3]
;; workgroup = [1]
; The first group waits for the last.
; with races
; expect arg0 i32: 1 42 42
define amdgpu_kernel void @wait_for_later_group(ptr addrspace(1) %out) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %data = getelementptr i32, ptr addrspace(1) %out, i32 1
  switch i32 %group, label %exit [ i32 0, label %spin i32 2, label %send ]
spin:
  %flag = load atomic i32, ptr addrspace(1) %out acquire, align 4
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %copy, label %spin
copy:
  %v = load i32, ptr addrspace(1) %data
  %to = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %v, ptr addrspace(1) %to
  br label %exit
send:
  store i32 42, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %out release, align 4
  br label %exit
exit:
  ret void
}

; expect hang: no other can change
define amdgpu_kernel void @wait_for_nobody(ptr addrspace(1) %out) {
entry:
  br label %spin
spin:
  %flag = atomicrmw or ptr addrspace(1) %out, i32 0 acquire
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %exit, label %spin
exit:
  ret void
}
