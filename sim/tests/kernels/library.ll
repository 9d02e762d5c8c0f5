; piglit checks the values of most library functions. These are the rest, and the latitude.

declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z12get_local_idj(i32)
declare i64 @__ockl_get_local_size(i32)
declare i64 @_Z20get_global_linear_idv()
declare void @_Z7barrierj(i32)
declare i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1), i32)
declare i32 @_Z25atomic_fetch_min_explicitPU3AS1VU7_Atomicii12memory_order(ptr addrspace(1), i32, i32)
declare i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1), ptr addrspace(1), i32)
declare ptr @_Z29async_work_group_strided_copyPU3AS3Dv2_sPU3AS1KS_mm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, i64, ptr)
declare void @_Z17wait_group_eventsiPU3AS59ocl_event(i32, ptr addrspace(5))
declare <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float>)
declare <2 x float> @_Z18convert_float2_rtzDv2_l(<2 x i64>)
declare <2 x i8> @_Z17convert_char2_satDv2_j(<2 x i32>)
declare float @_Z3dotDv3_fS_(<3 x float>, <3 x float>)
declare float @_Z8distanceDv2_fS_(<2 x float>, <2 x float>)
declare <4 x float> @_Z5crossDv4_fS_(<4 x float>, <4 x float>)
declare <4 x float> @_Z9normalizeDv4_f(<4 x float>)
declare <2 x i32> @_Z6selectDv2_iS_S_(<2 x i32>, <2 x i32>, <2 x i32>)
declare i32 @_Z6selectiii(i32, i32, i32)
declare i32 @_Z3anyDv2_c(<2 x i8>)
declare <4 x float> @_Z4powrDv4_fS_(<4 x float>, <4 x float>)
declare <4 x float> @_Z5tanpiDv4_f(<4 x float>)
declare <2 x double> @_Z5rootnDv2_dDv2_i(<2 x double>, <2 x i32>)
declare float @__ocml_rsqrt_f32(float)
declare float @_Z10half_recipf(float)
declare float @__ocml_frexp_f32(float, ptr addrspace(1))
declare i32 @_Z28sub_group_scan_exclusive_maxi(i32)
declare i32 @_Z19sub_group_broadcastjj(i32, i32)
declare i1 @__ockl_wfall_i32(i32)
declare i32 @_Z3dotPiS_(ptr addrspace(1), ptr addrspace(1))

@tile = addrspace(3) global [4 x i32] poison

; The second group is partial.
;; grid = [3, 2]
;; workgroup = [2, 2]
; expect arg0 i32: 2 2 1 2 2 1
; expect arg1 i32: 0 1 2 1 1 1
define amdgpu_kernel void @ids_and_sizes(ptr addrspace(1) %sizes, ptr addrspace(1) %ids) {
  %at = call i64 @_Z20get_global_linear_idv()
  %size = call i64 @__ockl_get_local_size(i32 0)
  %size32 = trunc i64 %size to i32
  %size.slot = getelementptr i32, ptr addrspace(1) %sizes, i64 %at
  store i32 %size32, ptr addrspace(1) %size.slot
  %row = call i64 @_Z13get_global_idj(i32 1)
  %axis = trunc i64 %row to i32
  %id = call i64 @_Z13get_global_idj(i32 %axis)
  %id32 = trunc i64 %id to i32
  %id.slot = getelementptr i32, ptr addrspace(1) %ids, i64 %at
  store i32 %id32, ptr addrspace(1) %id.slot
  ret void
}

; The first wave reads what the second wrote.
;; grid = [128]
;; workgroup = [128]
; with races
; expect arg1 i32: -127 -126
define amdgpu_kernel void @barrier_orders_waves(ptr addrspace(1) %shared, ptr addrspace(1) %out) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %id32 = trunc i64 %id to i32
  %negated = sub i32 0, %id32
  %own = getelementptr i32, ptr addrspace(1) %shared, i64 %id
  store i32 %negated, ptr addrspace(1) %own
  call void @_Z7barrierj(i32 2)
  %mirror = sub i64 127, %id
  %other = getelementptr i32, ptr addrspace(1) %shared, i64 %mirror
  %v = load i32, ptr addrspace(1) %other
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

;; grid = [1]
;; workgroup = [1]
; expect arg0 i32: 0
; expect arg1 i32: -5
; expect arg2 i32: -5 0
define amdgpu_kernel void @the_symbol_gives_an_atomic_its_sign(ptr addrspace(1) %unsigned, ptr addrspace(1) %signed, ptr addrspace(1) %expected) {
  call i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1) %unsigned, i32 -5)
  call i32 @_Z25atomic_fetch_min_explicitPU3AS1VU7_Atomicii12memory_order(ptr addrspace(1) %signed, i32 -5, i32 0)
  %done = call i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %signed, ptr addrspace(1) %expected, i32 9)
  %flag = zext i1 %done to i32
  %slot = getelementptr i32, ptr addrspace(1) %expected, i32 1
  store i32 %flag, ptr addrspace(1) %slot
  ret void
}

;; grid = [3]
;; workgroup = [3]
; with races
; expect arg0 i32: 0 10 20 30
define amdgpu_kernel void @a_group_copies_together(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %events = alloca ptr, addrspace(5)
  %event = call ptr @_Z29async_work_group_strided_copyPU3AS3Dv2_sPU3AS1KS_mm9ocl_event(ptr addrspace(3) @tile, ptr addrspace(1) %in, i64 4, i64 10, ptr null)
  store ptr %event, ptr addrspace(5) %events
  call void @_Z17wait_group_eventsiPU3AS59ocl_event(i32 1, ptr addrspace(5) %events)
  %v = load <4 x i32>, ptr addrspace(3) @tile, align 4
  store <4 x i32> %v, ptr addrspace(1) %out
  ret void
}

; expect arg0 i8: 0 2 0xff 0
; expect arg1 f32: 16777218 -16777218
; expect arg2 i8: 127 5
define amdgpu_kernel void @conversions(ptr addrspace(1) %bytes, ptr addrspace(1) %floats, ptr addrspace(1) %narrow) {
  %a = call <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> <float -3.0, float 2.5, float 300.0, float 0x7FF8000000000000>)
  store <4 x i8> %a, ptr addrspace(1) %bytes
  %b = call <2 x float> @_Z18convert_float2_rtzDv2_l(<2 x i64> <i64 16777219, i64 -16777219>)
  store <2 x float> %b, ptr addrspace(1) %floats
  %c = call <2 x i8> @_Z17convert_char2_satDv2_j(<2 x i32> <i32 -1, i32 5>)
  store <2 x i8> %c, ptr addrspace(1) %narrow
  ret void
}

; expect arg0 f32: 32
; expect arg1 f32: 5
; expect arg2 f32: -3 6 -3 0
; expect arg3 f32: 0.0 -1 -0.0 0.0
define amdgpu_kernel void @geometry(ptr addrspace(1) %dot, ptr addrspace(1) %distance, ptr addrspace(1) %cross, ptr addrspace(1) %unit) {
  %a = call float @_Z3dotDv3_fS_(<3 x float> <float 1.0, float 2.0, float 3.0>, <3 x float> <float 4.0, float 5.0, float 6.0>)
  store float %a, ptr addrspace(1) %dot
  %b = call float @_Z8distanceDv2_fS_(<2 x float> <float 1.0, float 1.0>, <2 x float> <float 4.0, float 5.0>)
  store float %b, ptr addrspace(1) %distance
  %c = call <4 x float> @_Z5crossDv4_fS_(<4 x float> <float 1.0, float 2.0, float 3.0, float 9.0>, <4 x float> <float 4.0, float 5.0, float 6.0, float 9.0>)
  store <4 x float> %c, ptr addrspace(1) %cross
  %d = call <4 x float> @_Z9normalizeDv4_f(<4 x float> <float 3.0, float 0xFFF0000000000000, float -2.0, float 0.0>)
  store <4 x float> %d, ptr addrspace(1) %unit
  ret void
}

; A vector chooses by its sign bits, and a scalar by not being zero.
; expect arg0 i32: 1 4
; expect arg1 i32: 3
; expect arg2 i32: 1
define amdgpu_kernel void @selections(ptr addrspace(1) %vector, ptr addrspace(1) %scalar, ptr addrspace(1) %any) {
  %a = call <2 x i32> @_Z6selectDv2_iS_S_(<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>, <2 x i32> <i32 1, i32 -2>)
  store <2 x i32> %a, ptr addrspace(1) %vector
  %b = call i32 @_Z6selectiii(i32 1, i32 3, i32 1)
  store i32 %b, ptr addrspace(1) %scalar
  %c = call i32 @_Z3anyDv2_c(<2 x i8> <i8 1, i8 -128>)
  store i32 %c, ptr addrspace(1) %any
  ret void
}

; expect arg0 f32: nan nan nan inf
; expect arg1 f32: -0.0 0.0 inf -inf
; expect arg2 f64: 0xaa90000000000000 nan
define amdgpu_kernel void @special_values(ptr addrspace(1) %powr, ptr addrspace(1) %tanpi, ptr addrspace(1) %rootn) {
  %a = call <4 x float> @_Z4powrDv4_fS_(<4 x float> <float -2.0, float 0.0, float 1.0, float -0.0>, <4 x float> <float 2.0, float 0.0, float 0x7FF0000000000000, float -1.0>)
  store <4 x float> %a, ptr addrspace(1) %powr
  %b = call <4 x float> @_Z5tanpiDv4_f(<4 x float> <float 1.0, float 2.0, float 0.5, float 1.5>)
  store <4 x float> %b, ptr addrspace(1) %tanpi
  %c = call <2 x double> @_Z5rootnDv2_dDv2_i(<2 x double> <double 0x8001000000000000, double -4.0>, <2 x i32> <i32 3, i32 2>)
  store <2 x double> %c, ptr addrspace(1) %rootn
  ret void
}

; with latitude
; expect arg0 f32: 0.74999988..0.75000012
; expect arg1 f32: 0.74951172..0.75048828
; expect arg2 f32: inf
; expect arg3 i32: 0
define amdgpu_kernel void @each_function_has_its_own_latitude(ptr addrspace(1) %close, ptr addrspace(1) %loose, ptr addrspace(1) %fraction, ptr addrspace(1) %exponent) {
  %a = call float @__ocml_rsqrt_f32(float 0x3FFC71C720000000)
  store float %a, ptr addrspace(1) %close
  %b = call float @_Z10half_recipf(float 0x3FF5555560000000)
  store float %b, ptr addrspace(1) %loose
  %c = call float @__ocml_frexp_f32(float 0x7FF0000000000000, ptr addrspace(1) %exponent)
  store float %c, ptr addrspace(1) %fraction
  ret void
}

; expect arg0 i32: -2147483648 0 1 2
; expect arg1 i32: 2
; expect arg2 i32: 0
define amdgpu_kernel void @sub_groups(ptr addrspace(1) %scan, ptr addrspace(1) %sent, ptr addrspace(1) %vote) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %lane = trunc i64 %id to i32
  %a = call i32 @_Z28sub_group_scan_exclusive_maxi(i32 %lane)
  %slot = getelementptr i32, ptr addrspace(1) %scan, i64 %id
  store i32 %a, ptr addrspace(1) %slot
  %b = call i32 @_Z19sub_group_broadcastjj(i32 %lane, i32 2)
  store i32 %b, ptr addrspace(1) %sent
  %c = call i1 @__ockl_wfall_i32(i32 %lane)
  %c32 = zext i1 %c to i32
  store i32 %c32, ptr addrspace(1) %vote
  ret void
}

; expect unsupported: with this signature
define amdgpu_kernel void @a_namesake_is_not_guessed_at(ptr addrspace(1) %a) {
  call i32 @_Z3dotPiS_(ptr addrspace(1) %a, ptr addrspace(1) %a)
  ret void
}
