; The results that OpenCL C prescribes in "Additional Requirements Beyond C99 TC2", case by case.
target triple = "amdgcn-amd-amdhsa"

declare float @_Z6atanpif(float)
declare float @_Z7atan2piff(float, float)
declare float @_Z5sinpif(float)
declare float @_Z5cospif(float)
declare float @_Z5tanpif(float)
declare float @_Z4fdimff(float, float)
declare float @_Z4fmodff(float, float)
declare float @_Z3powff(float, float)
declare float @_Z9nextafterff(float, float)
declare float @_Z4pownfi(float, i32)
declare float @_Z4powrff(float, float)
declare float @_Z5rootnfi(float, i32)
declare float @_Z6lengthDv2_f(<2 x float>)
declare <2 x float> @_Z9normalizeDv2_f(<2 x float>)
declare float @_Z5frexpfPi(float, ptr)
declare float @_Z5fractfPf(float, ptr)
declare float @_Z6remquoffPi(float, float, ptr)
declare double @_Z6lengthDv2_d(<2 x double>)
declare double @_Z8distanceDv2_dS_(<2 x double>, <2 x double>)
declare <2 x double> @_Z9normalizeDv2_d(<2 x double>)

;; grid = [3]
;; workgroup = [3]
; given %xs f32: -0.0 inf -inf
; expect %out f32: -0.0 0.5 -0.5
define amdgpu_kernel void @atanpi(ptr %xs, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %out.result = call float @_Z6atanpif(float %x)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [8]
;; workgroup = [8]
; given %xs f32: 0.0 -0.0 -0.0 -2.0 -2.0 -2.0 inf -inf
; given %ys f32: -0.0 0.0 -2.0 -0.0 -inf inf 3.0 inf
; expect %out f32: 1.0 -0.0 -1.0 -0.5 -1.0 -0.0 0.5 -0.25
define amdgpu_kernel void @atan2pi(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %out.result = call float @_Z7atan2piff(float %x, float %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs f32: -0.0 3.0 -4.0 inf 1e30
; expect %out f32: -0.0 0.0 -0.0 nan 0.0
define amdgpu_kernel void @sinpi(ptr %xs, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %out.result = call float @_Z5sinpif(float %x)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs f32: -0.0 0.5 1.5 -2.5 -inf
; expect %out f32: 1.0 0.0 0.0 0.0 nan
define amdgpu_kernel void @cospi(ptr %xs, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %out.result = call float @_Z5cospif(float %x)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [7]
;; workgroup = [7]
; given %xs f32: -0.0 -2.0 1.0 -1.0 0.5 -0.5 inf
; expect %out f32: -0.0 -0.0 -0.0 0.0 inf -inf nan
define amdgpu_kernel void @tanpi(ptr %xs, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %out.result = call float @_Z5tanpif(float %x)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %xs f32: 1.0 nan
; given %ys f32: nan 1.0
; expect %out f32: nan nan
define amdgpu_kernel void @fdim(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %out.result = call float @_Z4fdimff(float %x, float %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [1]
;; workgroup = [1]
; given %xs f32: -0.0
; given %ys f32: nan
; expect %out f32: nan
define amdgpu_kernel void @fmod(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %out.result = call float @_Z4fmodff(float %x, float %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %xs f32: -0.0 0.0
; given %ys f32: -inf -inf
; expect %out f32: inf inf
define amdgpu_kernel void @pow(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %out.result = call float @_Z3powff(float %x, float %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %xs f32: -0.0 0.0
; given %ys f32: 1.0 -1.0
; expect %out f32: 1e-45 -1e-45
define amdgpu_kernel void @nextafter(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %out.result = call float @_Z9nextafterff(float %x, float %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %xs f32: nan inf -0.0 -0.0 -0.0 -0.0
; given %ys i32: 0 0 -3 -2 2 3
; expect %out f32: 1.0 1.0 -inf inf 0.0 -0.0
define amdgpu_kernel void @pown(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %out.result = call float @_Z4pownfi(float %x, i32 %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [10]
;; workgroup = [10]
; given %xs f32: 2.0 -0.0 -0.0 -0.0 1.0 -0.0 inf 1.0 1.0 nan
; given %ys f32: -0.0 -3.0 -inf 3.0 5.0 0.0 0.0 inf nan 0.0
; expect %out f32: 1.0 inf inf 0.0 1.0 nan nan nan nan nan
define amdgpu_kernel void @powr(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %out.result = call float @_Z4powrff(float %x, float %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %xs f32: -0.0 -0.0 -0.0 -0.0 -4.0 4.0
; given %ys i32: -3 -2 2 3 2 0
; expect %out f32: -inf inf 0.0 -0.0 nan nan
define amdgpu_kernel void @rootn(ptr %xs, ptr %ys, ptr %out) {
  %x = call float @get.f32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %out.result = call float @_Z5rootnfi(float %x, i32 %y)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %xs f32: 3.8029518e30 5.0706024e30 2.3665827e-30 3.1554436e-30
; expect %out f32: 6.338253e30 3.9443045e-30
define amdgpu_kernel void @length(ptr %xs, ptr %out) {
  %x = call <2 x float> @get.v2f32(ptr %xs)
  %out.result = call float @_Z6lengthDv2_f(<2 x float> %x)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

; given %xs f32: 0.0 -0.0 nan 1.0 -inf -5.0 1.2676506e30 0.0
; expect %out f32: 0.0 -0.0 nan nan -1.0 -0.0 1.0 0.0
define amdgpu_kernel void @normalize(ptr %xs, ptr %out) {
  %x = call <2 x float> @get.v2f32(ptr %xs)
  %out.result = call <2 x float> @_Z9normalizeDv2_f(<2 x float> %x)
  call void @put.v2f32(ptr %out, <2 x float> %out.result)
  ret void
}

;; grid = [3]
;; workgroup = [3]
; given %xs f32: inf -inf nan
; expect %frexp f32: inf -inf nan
; expect %exponent i32: 0 0 0
; expect %fract f32: 0.0 -0.0 nan
; expect %floor f32: inf -inf nan
define amdgpu_kernel void @parts(ptr %xs, ptr %frexp, ptr %exponent, ptr %fract, ptr %floor) {
  %x = call float @get.f32(ptr %xs)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %exponent.at = getelementptr i32, ptr %exponent, i32 %lane
  %frexp.result = call float @_Z5frexpfPi(float %x, ptr %exponent.at)
  call void @put.f32(ptr %frexp, float %frexp.result)
  %floor.at = getelementptr float, ptr %floor, i32 %lane
  %fract.result = call float @_Z5fractfPf(float %x, ptr %floor.at)
  call void @put.f32(ptr %fract, float %fract.result)
  ret void
}

; given %xs f32: inf 1.0 nan 1.0
; given %ys f32: 1.0 0.0 1.0 nan
; expect %out f32: nan nan nan nan
; expect %quotient i32: 0 0 0 0
define amdgpu_kernel void @remquo(ptr %xs, ptr %ys, ptr %out, ptr %quotient) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %quotient.at = getelementptr i32, ptr %quotient, i32 %lane
  %out.result = call float @_Z6remquoffPi(float %x, float %y, ptr %quotient.at)
  call void @put.f32(ptr %out, float %out.result)
  ret void
}

; Their squares overflow and underflow.
;; grid = [2]
;; workgroup = [2]
; given %xs f64: 1.578040770464512e211 2.1040543606193494e211 5.7032746988854795e-211 -7.60436626518064e-211
; given %origins f64: 0.0 0.0
; expect %length f64: 2.6300679507741868e211 9.505457831475799e-211
; expect %distance f64: 2.6300679507741868e211 9.505457831475799e-211
; expect %normalize f64: 0.6 0.8 0.6 -0.8
define amdgpu_kernel void @lengths_of_doubles(
    ptr %xs, ptr %origins, ptr %length, ptr %distance, ptr %normalize) {
  %x = call <2 x double> @get.v2f64(ptr %xs)
  %origin = call <2 x double> @get.v2f64(ptr %origins)
  %length.result = call double @_Z6lengthDv2_d(<2 x double> %x)
  call void @put.f64(ptr %length, double %length.result)
  %distance.result = call double @_Z8distanceDv2_dS_(<2 x double> %x, <2 x double> %origin)
  call void @put.f64(ptr %distance, double %distance.result)
  %normalize.result = call <2 x double> @_Z9normalizeDv2_d(<2 x double> %x)
  call void @put.v2f64(ptr %normalize, <2 x double> %normalize.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal float @get.f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  %value = load float, ptr %at
  ret float %value
}

define internal i32 @get.i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  %value = load i32, ptr %at
  ret i32 %value
}

define internal <2 x float> @get.v2f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x float>, ptr %array, i32 %lane
  %value = load <2 x float>, ptr %at
  ret <2 x float> %value
}

define internal <2 x double> @get.v2f64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x double>, ptr %array, i32 %lane
  %value = load <2 x double>, ptr %at
  ret <2 x double> %value
}

define internal void @put.f32(ptr %array, float %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  store float %value, ptr %at
  ret void
}

define internal void @put.f64(ptr %array, double %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  store double %value, ptr %at
  ret void
}

define internal void @put.v2f32(ptr %array, <2 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x float>, ptr %array, i32 %lane
  store <2 x float> %value, ptr %at
  ret void
}

define internal void @put.v2f64(ptr %array, <2 x double> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x double>, ptr %array, i32 %lane
  store <2 x double> %value, ptr %at
  ret void
}
