; The geometric and common functions. The values follow the definitions in the OpenCL C
; specification. Where a result may be off, the value is the correctly rounded one, which amdsim
; picks from those allowed.
target triple = "amdgcn-amd-amdhsa"

declare float @_Z6lengthDv4_f(<4 x float>)
declare float @_Z8distanceDv4_fS_(<4 x float>, <4 x float>)
declare <4 x float> @_Z9normalizeDv4_f(<4 x float>)
declare float @_Z11fast_lengthDv4_f(<4 x float>)
declare float @_Z13fast_distanceDv4_fS_(<4 x float>, <4 x float>)
declare <4 x float> @_Z14fast_normalizeDv4_f(<4 x float>)
declare float @_Z3dotDv4_fS_(<4 x float>, <4 x float>)
declare <4 x float> @_Z5crossDv4_fS_(<4 x float>, <4 x float>)
declare float @_Z3minff(float, float)
declare float @_Z3maxff(float, float)
declare float @_Z5clampfff(float, float, float)
declare float @_Z4stepff(float, float)
declare float @_Z10smoothstepfff(float, float, float)
declare float @_Z3mixfff(float, float, float)
declare float @_Z7degreesf(float)
declare float @_Z7radiansf(float)
declare float @_Z4signf(float)

;; grid = [2]
;; workgroup = [2]
; given %ps f32: 2.0 -4.0 5.0 6.0 1.0 2.0 2.0 4.0
; given %qs f32: 1.0 -3.0 4.0 5.0 -1.0 5.0 8.0 4.0
; expect %length f32: 9.0 5.0
; expect %distance f32: 2.0 7.0
; expect %normalize f32: 0.22222222 -0.44444445 0.5555556 0.6666667 0.2 0.4 0.4 0.8
define amdgpu_kernel void @lengths(ptr %ps, ptr %qs, ptr %length, ptr %distance, ptr %normalize) {
  %p = call <4 x float> @get.v4f32(ptr %ps)
  %q = call <4 x float> @get.v4f32(ptr %qs)
  %length.result = call float @_Z6lengthDv4_f(<4 x float> %p)
  call void @put.f32(ptr %length, float %length.result)
  %distance.result = call float @_Z8distanceDv4_fS_(<4 x float> %p, <4 x float> %q)
  call void @put.f32(ptr %distance, float %distance.result)
  %normalize.result = call <4 x float> @_Z9normalizeDv4_f(<4 x float> %p)
  call void @put.v4f32(ptr %normalize, <4 x float> %normalize.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %ps f32: 2.0 -4.0 5.0 6.0 1.0 2.0 2.0 4.0
; given %qs f32: 1.0 -3.0 4.0 5.0 -1.0 5.0 8.0 4.0
; expect %length f32: 9.0 5.0
; expect %distance f32: 2.0 7.0
; expect %normalize f32: 0.22222222 -0.44444445 0.5555556 0.6666667 0.2 0.4 0.4 0.8
define amdgpu_kernel void @fast_lengths(
    ptr %ps, ptr %qs, ptr %length, ptr %distance, ptr %normalize) {
  %p = call <4 x float> @get.v4f32(ptr %ps)
  %q = call <4 x float> @get.v4f32(ptr %qs)
  %length.result = call float @_Z11fast_lengthDv4_f(<4 x float> %p)
  call void @put.f32(ptr %length, float %length.result)
  %distance.result = call float @_Z13fast_distanceDv4_fS_(<4 x float> %p, <4 x float> %q)
  call void @put.f32(ptr %distance, float %distance.result)
  %normalize.result = call <4 x float> @_Z14fast_normalizeDv4_f(<4 x float> %p)
  call void @put.v4f32(ptr %normalize, <4 x float> %normalize.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %ps f32: 2.0 -4.0 5.0 6.0 1.0 2.0 2.0 4.0
; given %qs f32: 1.0 -3.0 4.0 5.0 -1.0 5.0 8.0 4.0
; expect %dot f32: 64.0 41.0
; expect %cross f32: -1.0 -3.0 -2.0 0.0 6.0 -10.0 7.0 0.0
define amdgpu_kernel void @products(ptr %ps, ptr %qs, ptr %dot, ptr %cross) {
  %p = call <4 x float> @get.v4f32(ptr %ps)
  %q = call <4 x float> @get.v4f32(ptr %qs)
  %dot.result = call float @_Z3dotDv4_fS_(<4 x float> %p, <4 x float> %q)
  call void @put.f32(ptr %dot, float %dot.result)
  %cross.result = call <4 x float> @_Z5crossDv4_fS_(<4 x float> %p, <4 x float> %q)
  call void @put.v4f32(ptr %cross, <4 x float> %cross.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs f32: 0.5 1.0 1.5 2.5 4.0
; given %lows f32: 1.0
; given %highs f32: 3.0
; expect %min f32: 0.5 1.0 1.5 2.5 3.0
; expect %max f32: 1.0 1.0 1.5 2.5 4.0
; expect %clamp f32: 1.0 1.0 1.5 2.5 3.0
; expect %step f32: 0.0 1.0 1.0 1.0 1.0
; expect %smoothstep f32: 0.0 0.0 0.15625 0.84375 1.0
define amdgpu_kernel void @limits(
    ptr %xs, ptr %lows, ptr %highs, ptr %min, ptr %max, ptr %clamp, ptr %step, ptr %smoothstep) {
  %x = call float @get.f32(ptr %xs)
  %low = call float @get.f32(ptr %lows)
  %high = call float @get.f32(ptr %highs)
  %min.result = call float @_Z3minff(float %x, float %high)
  call void @put.f32(ptr %min, float %min.result)
  %max.result = call float @_Z3maxff(float %x, float %low)
  call void @put.f32(ptr %max, float %max.result)
  %clamp.result = call float @_Z5clampfff(float %x, float %low, float %high)
  call void @put.f32(ptr %clamp, float %clamp.result)
  %step.result = call float @_Z4stepff(float %low, float %x)
  call void @put.f32(ptr %step, float %step.result)
  %smoothstep.result = call float @_Z10smoothstepfff(float %low, float %high, float %x)
  call void @put.f32(ptr %smoothstep, float %smoothstep.result)
  ret void
}

;; grid = [3]
;; workgroup = [3]
; given %xs f32: 2.0 -8.0 1.0
; given %ys f32: 10.0 4.0 5.0
; given %shares f32: 0.25 0.5 1.0
; expect %mix f32: 4.0 -2.0 5.0
define amdgpu_kernel void @blending(ptr %xs, ptr %ys, ptr %shares, ptr %mix) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %share = call float @get.f32(ptr %shares)
  %mix.result = call float @_Z3mixfff(float %x, float %y, float %share)
  call void @put.f32(ptr %mix, float %mix.result)
  ret void
}

; given %xs f32: 2.0 -90.0 -0.0 nan
; expect %degrees f32: 114.59156 -5156.62 -0.0 nan
; expect %radians f32: 0.034906585 -1.5707964 -0.0 nan
; expect %sign f32: 1.0 -1.0 -0.0 0.0
define amdgpu_kernel void @angles_and_signs(ptr %xs, ptr %degrees, ptr %radians, ptr %sign) {
  %x = call float @get.f32(ptr %xs)
  %degrees.result = call float @_Z7degreesf(float %x)
  call void @put.f32(ptr %degrees, float %degrees.result)
  %radians.result = call float @_Z7radiansf(float %x)
  call void @put.f32(ptr %radians, float %radians.result)
  %sign.result = call float @_Z4signf(float %x)
  call void @put.f32(ptr %sign, float %sign.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal float @get.f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  %value = load float, ptr %at
  ret float %value
}

define internal <4 x float> @get.v4f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr %array, i32 %lane
  %value = load <4 x float>, ptr %at
  ret <4 x float> %value
}

define internal void @put.f32(ptr %array, float %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  store float %value, ptr %at
  ret void
}

define internal void @put.v4f32(ptr %array, <4 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr %array, i32 %lane
  store <4 x float> %value, ptr %at
  ret void
}
