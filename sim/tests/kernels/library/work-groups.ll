; Work-group collectives. The values follow the definitions in the OpenCL C specification, and for
; `__ockl_*` the functions of ROCm's device library.
target triple = "amdgcn-amd-amdhsa"

declare i32 @_Z21work_group_reduce_addi(i32)
declare i32 @_Z21work_group_reduce_mini(i32)
declare i32 @_Z21work_group_reduce_maxi(i32)
declare i32 @_Z29work_group_scan_inclusive_addi(i32)
declare i32 @_Z29work_group_scan_inclusive_mini(i32)
declare i32 @_Z29work_group_scan_inclusive_maxi(i32)
declare i32 @_Z29work_group_scan_exclusive_addi(i32)
declare i32 @_Z29work_group_scan_exclusive_mini(i32)
declare i32 @_Z29work_group_scan_exclusive_maxi(i32)
declare i32 @_Z14work_group_anyi(i32)
declare i32 @_Z14work_group_alli(i32)
declare i32 @_Z21work_group_reduce_maxj(i32)
declare i32 @__ockl_wgred_add_i32(i32)
declare i32 @__ockl_wgred_and_i32(i32)
declare i32 @__ockl_wgred_or_i32(i32)
declare i32 @_Z20work_group_broadcastimm(i32, i64, i64)
declare float @_Z29work_group_scan_exclusive_minf(float)
declare float @_Z29work_group_scan_inclusive_addf(float)

define i32 @own(ptr %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %in, i32 %id
  %value = load i32, ptr %at
  ret i32 %value
}

define void @put(ptr %out, i32 %value) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %at
  ret void
}

; given %in i32: 3 -1 4 -5
; expect %reduce_add i32: 1 1 1 1
; expect %reduce_min i32: -5 -5 -5 -5
; expect %reduce_max i32: 4 4 4 4
; expect %scan_inclusive_add i32: 3 2 6 1
; expect %scan_inclusive_min i32: 3 -1 -1 -5
; expect %scan_inclusive_max i32: 3 3 4 4
; expect %scan_exclusive_add i32: 0 3 2 6
; expect %scan_exclusive_min i32: 2147483647 3 -1 -1
; expect %scan_exclusive_max i32: -2147483648 3 3 4
; expect %any i32: 1 1 1 1
; expect %all i32: 1 1 1 1
; expect %unsigned_max i32: -1 -1 -1 -1
; expect %sum i32: 1 1 1 1
; expect %and i32: 0 0 0 0
; expect %or i32: -1 -1 -1 -1
define amdgpu_kernel void @integers(
    ptr %in, ptr %reduce_add, ptr %reduce_min, ptr %reduce_max, ptr %scan_inclusive_add, ptr %scan_inclusive_min, ptr %scan_inclusive_max, ptr %scan_exclusive_add, ptr %scan_exclusive_min, ptr %scan_exclusive_max, ptr %any, ptr %all, ptr %unsigned_max, ptr %sum, ptr %and, ptr %or) {
  %value = call i32 @own(ptr %in)
  %reduce_add.result = call i32 @_Z21work_group_reduce_addi(i32 %value)
  call void @put(ptr %reduce_add, i32 %reduce_add.result)
  %reduce_min.result = call i32 @_Z21work_group_reduce_mini(i32 %value)
  call void @put(ptr %reduce_min, i32 %reduce_min.result)
  %reduce_max.result = call i32 @_Z21work_group_reduce_maxi(i32 %value)
  call void @put(ptr %reduce_max, i32 %reduce_max.result)
  %scan_inclusive_add.result = call i32 @_Z29work_group_scan_inclusive_addi(i32 %value)
  call void @put(ptr %scan_inclusive_add, i32 %scan_inclusive_add.result)
  %scan_inclusive_min.result = call i32 @_Z29work_group_scan_inclusive_mini(i32 %value)
  call void @put(ptr %scan_inclusive_min, i32 %scan_inclusive_min.result)
  %scan_inclusive_max.result = call i32 @_Z29work_group_scan_inclusive_maxi(i32 %value)
  call void @put(ptr %scan_inclusive_max, i32 %scan_inclusive_max.result)
  %scan_exclusive_add.result = call i32 @_Z29work_group_scan_exclusive_addi(i32 %value)
  call void @put(ptr %scan_exclusive_add, i32 %scan_exclusive_add.result)
  %scan_exclusive_min.result = call i32 @_Z29work_group_scan_exclusive_mini(i32 %value)
  call void @put(ptr %scan_exclusive_min, i32 %scan_exclusive_min.result)
  %scan_exclusive_max.result = call i32 @_Z29work_group_scan_exclusive_maxi(i32 %value)
  call void @put(ptr %scan_exclusive_max, i32 %scan_exclusive_max.result)
  %any.result = call i32 @_Z14work_group_anyi(i32 %value)
  call void @put(ptr %any, i32 %any.result)
  %all.result = call i32 @_Z14work_group_alli(i32 %value)
  call void @put(ptr %all, i32 %all.result)
  %unsigned_max.result = call i32 @_Z21work_group_reduce_maxj(i32 %value)
  call void @put(ptr %unsigned_max, i32 %unsigned_max.result)
  %sum.result = call i32 @__ockl_wgred_add_i32(i32 %value)
  call void @put(ptr %sum, i32 %sum.result)
  %and.result = call i32 @__ockl_wgred_and_i32(i32 %value)
  call void @put(ptr %and, i32 %and.result)
  %or.result = call i32 @__ockl_wgred_or_i32(i32 %value)
  call void @put(ptr %or, i32 %or.result)
  ret void
}

; given %in f32: 1.5 -2 0.25 8
; expect %least f32: inf 1.5 -2 -2
; expect %sum f32: 1.5 -0.5 -0.25 7.75
define amdgpu_kernel void @floats(ptr %in, ptr %least, ptr %sum) {
  %bits = call i32 @own(ptr %in)
  %value = bitcast i32 %bits to float
  %least.result = call float @_Z29work_group_scan_exclusive_minf(float %value)
  %least.bits = bitcast float %least.result to i32
  call void @put(ptr %least, i32 %least.bits)
  %sum.result = call float @_Z29work_group_scan_inclusive_addf(float %value)
  %sum.bits = bitcast float %sum.result to i32
  call void @put(ptr %sum, i32 %sum.bits)
  ret void
}

; Three waves, of which the last is partial. One collective follows another with nothing between.
;; grid = [150]
;; workgroup = [150]
;; schedule = "reverse"
; with races
; expect arg0[148] i32: 22350 22500
define amdgpu_kernel void @across_waves(ptr %out) {
  %count = call i32 @_Z21work_group_reduce_addi(i32 1)
  %sum = call i32 @_Z29work_group_scan_inclusive_addi(i32 %count)
  call void @put(ptr %out, i32 %sum)
  ret void
}

; expect arg0 i32: 0 0 0 0
; expect arg1 i32: 0 0 0 0
define amdgpu_kernel void @votes_that_fail(ptr %any, ptr %all) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %any.result = call i32 @_Z14work_group_anyi(i32 0)
  call void @put(ptr %any, i32 %any.result)
  %all.result = call i32 @_Z14work_group_alli(i32 %id)
  call void @put(ptr %all, i32 %all.result)
  ret void
}

;; grid = [3, 2]
;; workgroup = [3, 2]
; expect arg0 i32: 12 12 12
define amdgpu_kernel void @broadcast(ptr %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %tens = mul i32 %y, 10
  %value = add i32 %tens, %x
  %result = call i32 @_Z20work_group_broadcastimm(i32 %value, i64 2, i64 1)
  call void @put(ptr %out, i32 %result)
  ret void
}

; expect bad-operand: the group has no work-item (4, 0, 0)
define amdgpu_kernel void @broadcast_from_outside() {
  call i32 @_Z20work_group_broadcastimm(i32 1, i64 4, i64 0)
  ret void
}

;; grid = [128]
;; workgroup = [128]
; expect divergent-barrier: work-item 64 of the group does not reach this work_group_reduce_add
define amdgpu_kernel void @a_wave_stays_away() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is_first = icmp ult i32 %id, 64
  br i1 %is_first, label %sum, label %end
sum:
  call i32 @_Z21work_group_reduce_addi(i32 1)
  br label %end
end:
  ret void
}
