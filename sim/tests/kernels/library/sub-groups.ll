; Sub-groups, which are waves. The values follow the definitions in the OpenCL C specification, and
; for `__ockl_*` the wave functions of ROCm's device library.
target triple = "amdgcn-amd-amdhsa"

declare i32 @_Z16get_sub_group_idv()
declare i32 @_Z18get_sub_group_sizev()
declare i32 @_Z22get_sub_group_local_idv()
declare i32 @_Z22get_max_sub_group_sizev()
declare i32 @_Z18get_num_sub_groupsv()
declare i32 @__ockl_lane_u32()
declare i32 @__ockl_activelane_u32()
declare i32 @_Z13sub_group_anyi(i32)
declare i32 @_Z13sub_group_alli(i32)
declare i1 @__ockl_wfany_i32(i32)
declare i1 @__ockl_wfall_i32(i32)
declare i32 @_Z19sub_group_broadcastij(i32, i32)
declare i32 @__ockl_wfbcast_u32(i32, i32)
declare i32 @_Z20sub_group_reduce_addi(i32)
declare i32 @_Z20sub_group_reduce_mini(i32)
declare i32 @_Z20sub_group_reduce_minj(i32)
declare i32 @_Z20sub_group_reduce_maxi(i32)
declare i32 @_Z20sub_group_reduce_maxj(i32)
declare i32 @_Z28sub_group_scan_inclusive_addi(i32)
declare i32 @_Z28sub_group_scan_inclusive_mini(i32)
declare i32 @_Z28sub_group_scan_inclusive_minj(i32)
declare i32 @_Z28sub_group_scan_inclusive_maxi(i32)
declare i32 @_Z28sub_group_scan_inclusive_maxj(i32)
declare i32 @_Z28sub_group_scan_exclusive_addi(i32)
declare i32 @_Z28sub_group_scan_exclusive_mini(i32)
declare i32 @_Z28sub_group_scan_exclusive_minj(i32)
declare i32 @_Z28sub_group_scan_exclusive_maxi(i32)
declare i32 @_Z28sub_group_scan_exclusive_maxj(i32)
declare i32 @__ockl_wfred_add_i32(i32)
declare i32 @__ockl_wfred_min_i32(i32)
declare i32 @__ockl_wfred_min_u32(i32)
declare i32 @__ockl_wfred_max_i32(i32)
declare i32 @__ockl_wfred_max_u32(i32)
declare i32 @__ockl_wfred_and_i32(i32)
declare i32 @__ockl_wfred_or_i32(i32)
declare i32 @__ockl_wfred_xor_i32(i32)
declare i64 @__ockl_memtime_u64()
declare i64 @__ockl_memrealtime_u64()

; Of three waves of 32, the last has 6 work-items. Each value is counted.
;; grid = [70]
;; workgroup = [70]
; with gfx1100
; given %id i32: 0
; given %size i32: 0
; given %local_id i32: 0
; expect %id i32: 32 32 6 0
; expect %size i32: 0 0 0 0 0 0 6 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 64 0
; expect %local_id i32: 3 3 3 3 3 3 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 0
; expect %max_size i32: 32
; expect %count i32: 3
define amdgpu_kernel void @ids_and_sizes(
    ptr %id, ptr %size, ptr %local_id, ptr %max_size, ptr %count) {
  %id.result = call i32 @_Z16get_sub_group_idv()
  call void @tally.i32(ptr %id, i32 %id.result)
  %size.result = call i32 @_Z18get_sub_group_sizev()
  call void @tally.i32(ptr %size, i32 %size.result)
  %local_id.result = call i32 @_Z22get_sub_group_local_idv()
  call void @tally.i32(ptr %local_id, i32 %local_id.result)
  %max_size.result = call i32 @_Z22get_max_sub_group_sizev()
  store i32 %max_size.result, ptr %max_size
  %count.result = call i32 @_Z18get_num_sub_groupsv()
  store i32 %count.result, ptr %count
  ret void
}

; Lane 1 is inactive.
; given %number i32: -1
; given %rank i32: -1
; expect %number i32: 0 -1 2 3
; expect %rank i32: 0 -1 1 2
define amdgpu_kernel void @lanes(ptr %number, ptr %rank) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %skips = icmp eq i32 %lane, 1
  br i1 %skips, label %end, label %ask
ask:
  %number.result = call i32 @__ockl_lane_u32()
  call void @put.i32(ptr %number, i32 %number.result)
  %rank.result = call i32 @__ockl_activelane_u32()
  call void @put.i32(ptr %rank, i32 %rank.result)
  br label %end
end:
  ret void
}

; given %somes i32: 0 0 2 0
; given %everys i32: 1 -1 2 4
; given %nones i32: 0
; expect %any.some i8: 1 1 1 1
; expect %any.none i8: 0 0 0 0
; expect %all.some i8: 0 0 0 0
; expect %all.every i8: 1 1 1 1
define amdgpu_kernel void @votes(
    ptr %somes, ptr %everys, ptr %nones, ptr %any.some, ptr %any.none, ptr %all.some,
    ptr %all.every) {
  %some = call i32 @get.i32(ptr %somes)
  %every = call i32 @get.i32(ptr %everys)
  %none = call i32 @get.i32(ptr %nones)
  %any.some.vote = call i32 @_Z13sub_group_anyi(i32 %some)
  %any.some.result = icmp ne i32 %any.some.vote, 0
  call void @put.i1(ptr %any.some, i1 %any.some.result)
  %any.none.vote = call i32 @_Z13sub_group_anyi(i32 %none)
  %any.none.result = icmp ne i32 %any.none.vote, 0
  call void @put.i1(ptr %any.none, i1 %any.none.result)
  %all.some.vote = call i32 @_Z13sub_group_alli(i32 %some)
  %all.some.result = icmp ne i32 %all.some.vote, 0
  call void @put.i1(ptr %all.some, i1 %all.some.result)
  %all.every.vote = call i32 @_Z13sub_group_alli(i32 %every)
  %all.every.result = icmp ne i32 %all.every.vote, 0
  call void @put.i1(ptr %all.every, i1 %all.every.result)
  ret void
}

; given %somes i32: 0 0 2 0
; given %everys i32: 1 -1 2 4
; given %nones i32: 0
; expect %any.some i8: 1 1 1 1
; expect %any.none i8: 0 0 0 0
; expect %all.some i8: 0 0 0 0
; expect %all.every i8: 1 1 1 1
define amdgpu_kernel void @wave_votes(
    ptr %somes, ptr %everys, ptr %nones, ptr %any.some, ptr %any.none, ptr %all.some,
    ptr %all.every) {
  %some = call i32 @get.i32(ptr %somes)
  %every = call i32 @get.i32(ptr %everys)
  %none = call i32 @get.i32(ptr %nones)
  %any.some.result = call i1 @__ockl_wfany_i32(i32 %some)
  call void @put.i1(ptr %any.some, i1 %any.some.result)
  %any.none.result = call i1 @__ockl_wfany_i32(i32 %none)
  call void @put.i1(ptr %any.none, i1 %any.none.result)
  %all.some.result = call i1 @__ockl_wfall_i32(i32 %some)
  call void @put.i1(ptr %all.some, i1 %all.some.result)
  %all.every.result = call i1 @__ockl_wfall_i32(i32 %every)
  call void @put.i1(ptr %all.every, i1 %all.every.result)
  ret void
}

; given %xs i32: 22 -10 55 -30
; expect %second i32: -10 -10 -10 -10
; expect %third i32: 55 55 55 55
define amdgpu_kernel void @broadcasts(ptr %xs, ptr %second, ptr %third) {
  %x = call i32 @get.i32(ptr %xs)
  %second.result = call i32 @_Z19sub_group_broadcastij(i32 %x, i32 1)
  call void @put.i32(ptr %second, i32 %second.result)
  %third.result = call i32 @__ockl_wfbcast_u32(i32 %x, i32 2)
  call void @put.i32(ptr %third, i32 %third.result)
  ret void
}

; given %xs i32: 22 -10 55 -30
; expect %add i32: 37 37 37 37
; expect %smin i32: -30 -30 -30 -30
; expect %umin u32: 22 22 22 22
; expect %smax i32: 55 55 55 55
; expect %umax u32: 0xfffffff6 0xfffffff6 0xfffffff6 0xfffffff6
define amdgpu_kernel void @reduce(ptr %xs, ptr %add, ptr %smin, ptr %umin, ptr %smax, ptr %umax) {
  %x = call i32 @get.i32(ptr %xs)
  %add.result = call i32 @_Z20sub_group_reduce_addi(i32 %x)
  call void @put.i32(ptr %add, i32 %add.result)
  %smin.result = call i32 @_Z20sub_group_reduce_mini(i32 %x)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %umin.result = call i32 @_Z20sub_group_reduce_minj(i32 %x)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %smax.result = call i32 @_Z20sub_group_reduce_maxi(i32 %x)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umax.result = call i32 @_Z20sub_group_reduce_maxj(i32 %x)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

; given %xs i32: 22 -10 55 -30
; expect %add i32: 22 12 67 37
; expect %smin i32: 22 -10 -10 -30
; expect %umin u32: 22 22 22 22
; expect %smax i32: 22 22 55 55
; expect %umax u32: 22 0xfffffff6 0xfffffff6 0xfffffff6
define amdgpu_kernel void @scan_inclusive(
    ptr %xs, ptr %add, ptr %smin, ptr %umin, ptr %smax, ptr %umax) {
  %x = call i32 @get.i32(ptr %xs)
  %add.result = call i32 @_Z28sub_group_scan_inclusive_addi(i32 %x)
  call void @put.i32(ptr %add, i32 %add.result)
  %smin.result = call i32 @_Z28sub_group_scan_inclusive_mini(i32 %x)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %umin.result = call i32 @_Z28sub_group_scan_inclusive_minj(i32 %x)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %smax.result = call i32 @_Z28sub_group_scan_inclusive_maxi(i32 %x)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umax.result = call i32 @_Z28sub_group_scan_inclusive_maxj(i32 %x)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs i32: 22 -10 55 -30 1
; expect %add i32: 0 22 12 67 37
; expect %smin i32: 2147483647 22 -10 -10 -30
; expect %umin u32: 0xffffffff 22 22 22 22
; expect %smax i32: -2147483648 22 22 55 55
; expect %umax u32: 0 22 0xfffffff6 0xfffffff6 0xfffffff6
define amdgpu_kernel void @scan_exclusive(
    ptr %xs, ptr %add, ptr %smin, ptr %umin, ptr %smax, ptr %umax) {
  %x = call i32 @get.i32(ptr %xs)
  %add.result = call i32 @_Z28sub_group_scan_exclusive_addi(i32 %x)
  call void @put.i32(ptr %add, i32 %add.result)
  %smin.result = call i32 @_Z28sub_group_scan_exclusive_mini(i32 %x)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %umin.result = call i32 @_Z28sub_group_scan_exclusive_minj(i32 %x)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %smax.result = call i32 @_Z28sub_group_scan_exclusive_maxi(i32 %x)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umax.result = call i32 @_Z28sub_group_scan_exclusive_maxj(i32 %x)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

; given %xs i32: 22 -10 55 -30
; expect %add i32: 37 37 37 37
; expect %smin i32: -30 -30 -30 -30
; expect %umin u32: 22 22 22 22
; expect %smax i32: 55 55 55 55
; expect %umax u32: 0xfffffff6 0xfffffff6 0xfffffff6 0xfffffff6
define amdgpu_kernel void @wave_reductions(
    ptr %xs, ptr %add, ptr %smin, ptr %umin, ptr %smax, ptr %umax) {
  %x = call i32 @get.i32(ptr %xs)
  %add.result = call i32 @__ockl_wfred_add_i32(i32 %x)
  call void @put.i32(ptr %add, i32 %add.result)
  %smin.result = call i32 @__ockl_wfred_min_i32(i32 %x)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %umin.result = call i32 @__ockl_wfred_min_u32(i32 %x)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %smax.result = call i32 @__ockl_wfred_max_i32(i32 %x)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umax.result = call i32 @__ockl_wfred_max_u32(i32 %x)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

; given %xs i32: 22 6 55 30
; expect %and i32: 6 6 6 6
; expect %or i32: 63 63 63 63
; expect %xor i32: 57 57 57 57
define amdgpu_kernel void @bits_of_the_wave(ptr %xs, ptr %and, ptr %or, ptr %xor) {
  %x = call i32 @get.i32(ptr %xs)
  %and.result = call i32 @__ockl_wfred_and_i32(i32 %x)
  call void @put.i32(ptr %and, i32 %and.result)
  %or.result = call i32 @__ockl_wfred_or_i32(i32 %x)
  call void @put.i32(ptr %or, i32 %or.result)
  %xor.result = call i32 @__ockl_wfred_xor_i32(i32 %x)
  call void @put.i32(ptr %xor, i32 %xor.result)
  ret void
}

; No verdict may rest on the time.
;; grid = [1]
;; workgroup = [1]
; with latitude
; expect %memtime i64: varies
; expect %memrealtime i64: varies
define amdgpu_kernel void @clocks(ptr %memtime, ptr %memrealtime) {
  %memtime.result = call i64 @__ockl_memtime_u64()
  call void @put.i64(ptr %memtime, i64 %memtime.result)
  %memrealtime.result = call i64 @__ockl_memrealtime_u64()
  call void @put.i64(ptr %memrealtime, i64 %memrealtime.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal i32 @get.i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  %value = load i32, ptr %at
  ret i32 %value
}

define internal void @put.i1(ptr %array, i1 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr %array, i32 %lane
  %byte = zext i1 %value to i8
  store i8 %byte, ptr %at
  ret void
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}

define internal void @put.i64(ptr %array, i64 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  store i64 %value, ptr %at
  ret void
}

define internal void @tally.i32(ptr %counts, i32 %value) {
  %at = getelementptr i32, ptr %counts, i32 %value
  %old = atomicrmw add ptr %at, i32 1 monotonic
  ret void
}
