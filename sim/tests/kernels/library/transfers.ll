; Loads and stores of vectors, and copies that a whole group makes. The values follow the
; definitions in the OpenCL C specification.
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [4 x i32] poison

declare <3 x i32> @_Z6vload3mPU3AS1Ki(i64, ptr addrspace(1))
declare float @_Z10vload_halfmPU3AS1KDh(i64, ptr addrspace(1))
declare <3 x float> @_Z11vload_half3mPU3AS1KDh(i64, ptr addrspace(1))
declare <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64, ptr addrspace(1))
declare void @_Z7vstore3Dv3_fmPU3AS1f(<3 x float>, i64, ptr addrspace(1))
declare void @_Z12vstore_half3Dv3_fmPU3AS1Dh(<3 x float>, i64, ptr addrspace(1))
declare void @_Z16vstore_half3_rtpDv3_fmPU3AS1Dh(<3 x float>, i64, ptr addrspace(1))
declare void @_Z13vstorea_half3Dv3_fmPU3AS1Dh(<3 x float>, i64, ptr addrspace(1))
declare void @_Z8prefetchPU3AS1Kim(ptr addrspace(1), i64)
declare ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare void @_Z17wait_group_eventsiPU3AS59ocl_event(i32, ptr addrspace(5))
declare ptr @_Z21async_work_group_copyPU3AS1iPU3AS3Kim9ocl_event(ptr addrspace(1), ptr addrspace(3), i64, ptr)
declare ptr @_Z29async_work_group_strided_copyPU3AS3iPU3AS1Kimm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, i64, ptr)
declare ptr @_Z29async_work_group_strided_copyPU3AS1iPU3AS3Kimm9ocl_event(ptr addrspace(1), ptr addrspace(3), i64, i64, ptr)

; The offset counts vectors. One of 3 elements takes the room of 3, but of 4 for `vloada_half`.
;; grid = [1]
;; workgroup = [1]
; given %ints i32: 10 11 12 13 14 15 16 17 18 19 20 21
; given %halves f16: 0.5 1.5 2.5 3.5 4.5 5.5 6.5 7.5 8.5 9.5 10.5 11.5
; expect %vload i32: 16 17 18
; expect %half f32: 2.5
; expect %packed f32: 6.5 7.5 8.5
; expect %aligned f32: 8.5 9.5 10.5
define amdgpu_kernel void @loads(
    ptr addrspace(1) %ints, ptr addrspace(1) %halves, ptr %vload, ptr %half, ptr %packed,
    ptr %aligned) {
  %vload.result = call <3 x i32> @_Z6vload3mPU3AS1Ki(i64 2, ptr addrspace(1) %ints)
  store <3 x i32> %vload.result, ptr %vload
  %half.result = call float @_Z10vload_halfmPU3AS1KDh(i64 2, ptr addrspace(1) %halves)
  store float %half.result, ptr %half
  %packed.result = call <3 x float> @_Z11vload_half3mPU3AS1KDh(i64 2, ptr addrspace(1) %halves)
  store <3 x float> %packed.result, ptr %packed
  %aligned.result = call <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64 2, ptr addrspace(1) %halves)
  store <3 x float> %aligned.result, ptr %aligned
  ret void
}

; Halves round to nearest even, unless the name has a mode.
;; grid = [1]
;; workgroup = [1]
; given %in f32: 2049.0 2051.0 -2049.5
; given %floats f32: 0.0
; given %packed f16: 0.0
; given %up f16: 0.0
; given %aligned f16: 0.0
; expect %floats f32: 0.0 0.0 0.0 2049.0 2051.0 -2049.5 0.0
; expect %packed f16: 0.0 0.0 0.0 2048.0 2052.0 -2050.0 0.0
; expect %up f16: 0.0 0.0 0.0 2050.0 2052.0 -2048.0 0.0
; expect %aligned f16: 0.0 0.0 0.0 0.0 2048.0 2052.0 -2050.0 0.0
define amdgpu_kernel void @stores(
    ptr %in, ptr addrspace(1) %floats, ptr addrspace(1) %packed, ptr addrspace(1) %up,
    ptr addrspace(1) %aligned) {
  %x = load <3 x float>, ptr %in
  call void @_Z7vstore3Dv3_fmPU3AS1f(<3 x float> %x, i64 1, ptr addrspace(1) %floats)
  call void @_Z12vstore_half3Dv3_fmPU3AS1Dh(<3 x float> %x, i64 1, ptr addrspace(1) %packed)
  call void @_Z16vstore_half3_rtpDv3_fmPU3AS1Dh(<3 x float> %x, i64 1, ptr addrspace(1) %up)
  call void @_Z13vstorea_half3Dv3_fmPU3AS1Dh(<3 x float> %x, i64 1, ptr addrspace(1) %aligned)
  ret void
}

; Three elements go into LDS, and from there to `%out`.
; given %in i32: 10 11 12 13 14 15 16 17
; given %out i32: 0
; expect %out i32: 10 11 12 0
define amdgpu_kernel void @copy(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %event = alloca ptr, addrspace(5)
  call void @_Z8prefetchPU3AS1Kim(ptr addrspace(1) %in, i64 8)
  %inward = call ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3) @tile, ptr addrspace(1) %in, i64 3, ptr null)
  store ptr %inward, ptr addrspace(5) %event
  call void @_Z17wait_group_eventsiPU3AS59ocl_event(i32 1, ptr addrspace(5) %event)
  %outward = call ptr @_Z21async_work_group_copyPU3AS1iPU3AS3Kim9ocl_event(ptr addrspace(1) %out, ptr addrspace(3) @tile, i64 3, ptr null)
  store ptr %outward, ptr addrspace(5) %event
  call void @_Z17wait_group_eventsiPU3AS59ocl_event(i32 1, ptr addrspace(5) %event)
  ret void
}

; Three elements go into LDS, and from there to `%out`. The stride is on the global side.
; given %in i32: 10 11 12 13 14 15 16 17
; given %out i32: 0
; expect %out i32: 10 0 12 0 14 0
define amdgpu_kernel void @strided_copy(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %event = alloca ptr, addrspace(5)
  call void @_Z8prefetchPU3AS1Kim(ptr addrspace(1) %in, i64 8)
  %inward = call ptr @_Z29async_work_group_strided_copyPU3AS3iPU3AS1Kimm9ocl_event(ptr addrspace(3) @tile, ptr addrspace(1) %in, i64 3, i64 2, ptr null)
  store ptr %inward, ptr addrspace(5) %event
  call void @_Z17wait_group_eventsiPU3AS59ocl_event(i32 1, ptr addrspace(5) %event)
  %outward = call ptr @_Z29async_work_group_strided_copyPU3AS1iPU3AS3Kimm9ocl_event(ptr addrspace(1) %out, ptr addrspace(3) @tile, i64 3, i64 2, ptr null)
  store ptr %outward, ptr addrspace(5) %event
  call void @_Z17wait_group_eventsiPU3AS59ocl_event(i32 1, ptr addrspace(5) %event)
  ret void
}
