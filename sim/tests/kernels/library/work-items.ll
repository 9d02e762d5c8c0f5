; Ids, sizes, barriers and fences. The values follow the definitions in the OpenCL C specification.
; An id is checked by counting how many work-items have each value.
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [128 x i32] poison

declare i64 @_Z12get_local_idj(i32)
declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z12get_group_idj(i32)
declare i64 @_Z14get_local_sizej(i32)
declare i64 @_Z19get_local_linear_idv()
declare i64 @_Z20get_global_linear_idv()
declare i64 @_Z23get_enqueued_local_sizej(i32)
declare i64 @_Z15get_global_sizej(i32)
declare i64 @_Z14get_num_groupsj(i32)
declare i64 @_Z17get_global_offsetj(i32)
declare i32 @_Z12get_work_dimv()
declare void @_Z7barrierj(i32)
declare void @_Z18work_group_barrierj12memory_scope(i32, i32)
declare void @_Z17sub_group_barrierj(i32)
declare void @_Z9mem_fencej(i32)
declare void @_Z14read_mem_fencej(i32)
declare void @_Z15write_mem_fencej(i32)
declare void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32)

; The groups of the second row are partial.
;; grid = [4, 5]
;; workgroup = [2, 3]
;; global_offset = [1, 2]
; given %local_id i32: 0
; given %global_id i32: 0
; given %group_id i32: 0
; given %local_size i32: 0
; given %local_linear i32: 0
; given %global_linear i32: 0
; expect %local_id i32: 8 8 4 0
; expect %global_id i32: 0 0 4 4 4 4 4 0
; expect %group_id i32: 12 8 0
; expect %local_size i32: 0 0 8 12 0
; expect %local_linear i32: 4 4 4 4 2 2 0
; expect %global_linear i32: 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 0
define amdgpu_kernel void @ids(
    ptr %local_id, ptr %global_id, ptr %group_id, ptr %local_size, ptr %local_linear,
    ptr %global_linear) {
  %local_id.result = call i64 @_Z12get_local_idj(i32 1)
  call void @tally.i64(ptr %local_id, i64 %local_id.result)
  %global_id.result = call i64 @_Z13get_global_idj(i32 1)
  call void @tally.i64(ptr %global_id, i64 %global_id.result)
  %group_id.result = call i64 @_Z12get_group_idj(i32 1)
  call void @tally.i64(ptr %group_id, i64 %group_id.result)
  %local_size.result = call i64 @_Z14get_local_sizej(i32 1)
  call void @tally.i64(ptr %local_size, i64 %local_size.result)
  %local_linear.result = call i64 @_Z19get_local_linear_idv()
  call void @tally.i64(ptr %local_linear, i64 %local_linear.result)
  %global_linear.result = call i64 @_Z20get_global_linear_idv()
  call void @tally.i64(ptr %global_linear, i64 %global_linear.result)
  ret void
}

;; grid = [4, 17]
;; workgroup = [2, 3]
;; global_offset = [1, 9]
; expect %enqueued_local_size i64: 3
; expect %global_size i64: 17
; expect %num_groups i64: 6
; expect %global_offset i64: 9
; expect %dimensions i32: 2
define amdgpu_kernel void @sizes(
    ptr %enqueued_local_size, ptr %global_size, ptr %num_groups, ptr %global_offset,
    ptr %dimensions) {
  %enqueued_local_size.result = call i64 @_Z23get_enqueued_local_sizej(i32 1)
  store i64 %enqueued_local_size.result, ptr %enqueued_local_size
  %global_size.result = call i64 @_Z15get_global_sizej(i32 1)
  store i64 %global_size.result, ptr %global_size
  %num_groups.result = call i64 @_Z14get_num_groupsj(i32 1)
  store i64 %num_groups.result, ptr %num_groups
  %global_offset.result = call i64 @_Z17get_global_offsetj(i32 1)
  store i64 %global_offset.result, ptr %global_offset
  %dimensions.result = call i32 @_Z12get_work_dimv()
  store i32 %dimensions.result, ptr %dimensions
  ret void
}

; Sizes are 1 there, and ids are 0.
; expect %global_size i64: 1
; expect %local_size i64: 1
; expect %num_groups i64: 1
; expect %global_id i64: 0
; expect %global_offset i64: 0
define amdgpu_kernel void @no_such_dimension(
    ptr %global_size, ptr %local_size, ptr %num_groups, ptr %global_id, ptr %global_offset) {
  %global_size.result = call i64 @_Z15get_global_sizej(i32 3)
  store i64 %global_size.result, ptr %global_size
  %local_size.result = call i64 @_Z14get_local_sizej(i32 3)
  store i64 %local_size.result, ptr %local_size
  %num_groups.result = call i64 @_Z14get_num_groupsj(i32 3)
  store i64 %num_groups.result, ptr %num_groups
  %global_id.result = call i64 @_Z13get_global_idj(i32 3)
  store i64 %global_id.result, ptr %global_id
  %global_offset.result = call i64 @_Z17get_global_offsetj(i32 3)
  store i64 %global_offset.result, ptr %global_offset
  ret void
}

; Each wave reads what the other wrote, which would be a race without the barrier.
;; grid = [128]
;; workgroup = [128]
; with races
; expect %out[62] i32: 126 127 0 1
define amdgpu_kernel void @barrier(ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %lane
  store i32 %lane, ptr addrspace(3) %own
  call void @_Z7barrierj(i32 1)
  %partner = xor i32 %lane, 64
  %other = getelementptr i32, ptr addrspace(3) @tile, i32 %partner
  %value = load i32, ptr addrspace(3) %other
  call void @put.i32(ptr %out, i32 %value)
  ret void
}

;; grid = [128]
;; workgroup = [128]
; with races
; expect %out[62] i32: 126 127 0 1
define amdgpu_kernel void @work_group_barrier(ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %lane
  store i32 %lane, ptr addrspace(3) %own
  call void @_Z18work_group_barrierj12memory_scope(i32 1, i32 1)
  %partner = xor i32 %lane, 64
  %other = getelementptr i32, ptr addrspace(3) @tile, i32 %partner
  %value = load i32, ptr addrspace(3) %other
  call void @put.i32(ptr %out, i32 %value)
  ret void
}

; Here each lane reads what its neighbour wrote.
;; grid = [128]
;; workgroup = [128]
; with races
; expect %out[62] i32: 63 62 65 64
define amdgpu_kernel void @sub_group_barrier(ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %lane
  store i32 %lane, ptr addrspace(3) %own
  call void @_Z17sub_group_barrierj(i32 1)
  %partner = xor i32 %lane, 1
  %other = getelementptr i32, ptr addrspace(3) @tile, i32 %partner
  %value = load i32, ptr addrspace(3) %other
  call void @put.i32(ptr %out, i32 %value)
  ret void
}

; A fence only orders accesses, and changes no value.
; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
define amdgpu_kernel void @fences(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  call void @_Z9mem_fencej(i32 2)
  call void @_Z14read_mem_fencej(i32 2)
  call void @_Z15write_mem_fencej(i32 2)
  call void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 4, i32 2)
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal i32 @get.i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  %value = load i32, ptr %at
  ret i32 %value
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}

define internal void @tally.i64(ptr %counts, i64 %value) {
  %at = getelementptr i32, ptr %counts, i64 %value
  %old = atomicrmw add ptr %at, i32 1 monotonic
  ret void
}
