; The transcendental functions. Each value is the correctly rounded one, which amdsim picks from
; those allowed. They were worked out with NumPy and mpmath, and the special cases are those of
; OpenCL C's "Edge Case Behavior".
target triple = "amdgcn-amd-amdhsa"

declare float @_Z3expf(float)
declare float @_Z4exp2f(float)
declare float @_Z5exp10f(float)
declare float @_Z5expm1f(float)
declare float @_Z3logf(float)
declare float @_Z4log2f(float)
declare float @_Z5log10f(float)
declare float @_Z5log1pf(float)
declare float @_Z4sqrtf(float)
declare float @_Z5rsqrtf(float)
declare float @_Z4cbrtf(float)
declare float @_Z3sinf(float)
declare float @_Z3cosf(float)
declare float @_Z3tanf(float)
declare float @_Z5sinpif(float)
declare float @_Z5cospif(float)
declare float @_Z5tanpif(float)
declare float @_Z4asinf(float)
declare float @_Z4acosf(float)
declare float @_Z4atanf(float)
declare float @_Z6asinpif(float)
declare float @_Z6acospif(float)
declare float @_Z6atanpif(float)
declare float @_Z4sinhf(float)
declare float @_Z4coshf(float)
declare float @_Z4tanhf(float)
declare float @_Z5asinhf(float)
declare float @_Z5acoshf(float)
declare float @_Z5atanhf(float)
declare float @_Z3erff(float)
declare float @_Z4erfcf(float)
declare float @_Z6tgammaf(float)
declare float @_Z6lgammaf(float)
declare float @_Z3powff(float, float)
declare float @_Z4powrff(float, float)
declare float @_Z4pownfi(float, i32)
declare float @_Z5rootnfi(float, i32)
declare float @_Z5atan2ff(float, float)
declare float @_Z7atan2piff(float, float)
declare float @_Z5hypotff(float, float)
declare float @__ocml_rcbrt_f32(float)
declare float @__ocml_ncdf_f32(float)
declare float @__ocml_rhypot_f32(float, float)
declare float @__ocml_len3_f32(float, float, float)
declare float @__ocml_len4_f32(float, float, float, float)
declare float @__ocml_rlen3_f32(float, float, float)
declare float @__ocml_rlen4_f32(float, float, float, float)

; given %xs f32: 0.5 -3.25 1e-10 -inf
; expect %exp f32: 1.6487212 0.038774207 1.0 0.0
; expect %exp2 f32: 1.4142135 0.10511205 1.0 0.0
; expect %exp10 f32: 3.1622777 0.0005623413 1.0 0.0
; expect %expm1 f32: 0.6487213 -0.9612258 1e-10 -1.0
define amdgpu_kernel void @exponentials(ptr %xs, ptr %exp, ptr %exp2, ptr %exp10, ptr %expm1) {
  %x = call float @get.f32(ptr %xs)
  %exp.result = call float @_Z3expf(float %x)
  call void @put.f32(ptr %exp, float %exp.result)
  %exp2.result = call float @_Z4exp2f(float %x)
  call void @put.f32(ptr %exp2, float %exp2.result)
  %exp10.result = call float @_Z5exp10f(float %x)
  call void @put.f32(ptr %exp10, float %exp10.result)
  %expm1.result = call float @_Z5expm1f(float %x)
  call void @put.f32(ptr %expm1, float %expm1.result)
  ret void
}

; given %xs f32: 0.3 1e-10 -0.0 -1.0
; expect %log f32: -1.2039728 -23.02585 -inf nan
; expect %log2 f32: -1.7369655 -33.21928 -inf nan
; expect %log10 f32: -0.5228787 -10.0 -inf nan
; expect %log1p f32: 0.26236427 1e-10 -0.0 -inf
define amdgpu_kernel void @logarithms(ptr %xs, ptr %log, ptr %log2, ptr %log10, ptr %log1p) {
  %x = call float @get.f32(ptr %xs)
  %log.result = call float @_Z3logf(float %x)
  call void @put.f32(ptr %log, float %log.result)
  %log2.result = call float @_Z4log2f(float %x)
  call void @put.f32(ptr %log2, float %log2.result)
  %log10.result = call float @_Z5log10f(float %x)
  call void @put.f32(ptr %log10, float %log10.result)
  %log1p.result = call float @_Z5log1pf(float %x)
  call void @put.f32(ptr %log1p, float %log1p.result)
  ret void
}

; given %xs f32: 2.0 1000.0 -0.0 -27.0
; expect %sqrt f32: 1.4142135 31.622776 -0.0 nan
; expect %rsqrt f32: 0.70710677 0.031622775 -inf nan
; expect %cbrt f32: 1.2599211 10.0 -0.0 -3.0
define amdgpu_kernel void @roots(ptr %xs, ptr %sqrt, ptr %rsqrt, ptr %cbrt) {
  %x = call float @get.f32(ptr %xs)
  %sqrt.result = call float @_Z4sqrtf(float %x)
  call void @put.f32(ptr %sqrt, float %sqrt.result)
  %rsqrt.result = call float @_Z5rsqrtf(float %x)
  call void @put.f32(ptr %rsqrt, float %rsqrt.result)
  %cbrt.result = call float @_Z4cbrtf(float %x)
  call void @put.f32(ptr %cbrt, float %cbrt.result)
  ret void
}

; given %xs f32: 0.5 -2.0 1000.0 -0.0
; expect %sin f32: 0.47942555 -0.9092974 0.82687956 -0.0
; expect %cos f32: 0.87758255 -0.41614684 0.56237906 1.0
; expect %tan f32: 0.5463025 2.1850398 1.4703242 -0.0
define amdgpu_kernel void @angles(ptr %xs, ptr %sin, ptr %cos, ptr %tan) {
  %x = call float @get.f32(ptr %xs)
  %sin.result = call float @_Z3sinf(float %x)
  call void @put.f32(ptr %sin, float %sin.result)
  %cos.result = call float @_Z3cosf(float %x)
  call void @put.f32(ptr %cos, float %cos.result)
  %tan.result = call float @_Z3tanf(float %x)
  call void @put.f32(ptr %tan, float %tan.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %xs f32: 0.1 -2.7 -3.0 2.0 1.5 1000.125
; expect %sinpi f32: 0.309017 -0.8090169 -0.0 0.0 -1.0 0.38268343
; expect %cospi f32: 0.95105654 -0.58778536 -1.0 1.0 0.0 0.9238795
; expect %tanpi f32: 0.3249197 1.3763815 0.0 0.0 -inf 0.41421357
define amdgpu_kernel void @half_turns(ptr %xs, ptr %sinpi, ptr %cospi, ptr %tanpi) {
  %x = call float @get.f32(ptr %xs)
  %sinpi.result = call float @_Z5sinpif(float %x)
  call void @put.f32(ptr %sinpi, float %sinpi.result)
  %cospi.result = call float @_Z5cospif(float %x)
  call void @put.f32(ptr %cospi, float %cospi.result)
  %tanpi.result = call float @_Z5tanpif(float %x)
  call void @put.f32(ptr %tanpi, float %tanpi.result)
  ret void
}

; given %xs f32: 0.5 -0.3 1.0 2.0
; expect %asin f32: 0.5235988 -0.30469266 1.5707964 nan
; expect %acos f32: 1.0471976 1.875489 0.0 nan
; expect %atan f32: 0.4636476 -0.29145682 0.7853982 1.1071488
; expect %asinpi f32: 0.16666667 -0.09698669 0.5 nan
; expect %acospi f32: 0.33333334 0.5969867 0.0 nan
; expect %atanpi f32: 0.14758362 -0.09277358 0.25 0.3524164
define amdgpu_kernel void @inverse_angles(
    ptr %xs, ptr %asin, ptr %acos, ptr %atan, ptr %asinpi, ptr %acospi, ptr %atanpi) {
  %x = call float @get.f32(ptr %xs)
  %asin.result = call float @_Z4asinf(float %x)
  call void @put.f32(ptr %asin, float %asin.result)
  %acos.result = call float @_Z4acosf(float %x)
  call void @put.f32(ptr %acos, float %acos.result)
  %atan.result = call float @_Z4atanf(float %x)
  call void @put.f32(ptr %atan, float %atan.result)
  %asinpi.result = call float @_Z6asinpif(float %x)
  call void @put.f32(ptr %asinpi, float %asinpi.result)
  %acospi.result = call float @_Z6acospif(float %x)
  call void @put.f32(ptr %acospi, float %acospi.result)
  %atanpi.result = call float @_Z6atanpif(float %x)
  call void @put.f32(ptr %atanpi, float %atanpi.result)
  ret void
}

; given %xs f32: 0.5 -2.0 100.0 1.0
; expect %sinh f32: 0.5210953 -3.6268604 inf 1.1752012
; expect %cosh f32: 1.127626 3.7621956 inf 1.5430807
; expect %tanh f32: 0.46211717 -0.9640276 1.0 0.7615942
; expect %asinh f32: 0.4812118 -1.4436355 5.298342 0.8813736
; expect %acosh f32: nan nan 5.298292 0.0
; expect %atanh f32: 0.54930615 nan nan inf
define amdgpu_kernel void @hyperbolic(
    ptr %xs, ptr %sinh, ptr %cosh, ptr %tanh, ptr %asinh, ptr %acosh, ptr %atanh) {
  %x = call float @get.f32(ptr %xs)
  %sinh.result = call float @_Z4sinhf(float %x)
  call void @put.f32(ptr %sinh, float %sinh.result)
  %cosh.result = call float @_Z4coshf(float %x)
  call void @put.f32(ptr %cosh, float %cosh.result)
  %tanh.result = call float @_Z4tanhf(float %x)
  call void @put.f32(ptr %tanh, float %tanh.result)
  %asinh.result = call float @_Z5asinhf(float %x)
  call void @put.f32(ptr %asinh, float %asinh.result)
  %acosh.result = call float @_Z5acoshf(float %x)
  call void @put.f32(ptr %acosh, float %acosh.result)
  %atanh.result = call float @_Z5atanhf(float %x)
  call void @put.f32(ptr %atanh, float %atanh.result)
  ret void
}

; given %xs f32: 0.3 -2.5 5.0 -0.75
; expect %erf f32: 0.32862678 -0.999593 1.0 -0.71115565
; expect %erfc f32: 0.67137325 1.999593 1.5374598e-12 1.7111557
; expect %tgamma f32: 2.9915688 -0.94530874 24.0 -4.8341465
; expect %lgamma f32: 1.0957979 -0.056243718 3.1780539 1.5757046
define amdgpu_kernel void @error_and_gamma(ptr %xs, ptr %erf, ptr %erfc, ptr %tgamma, ptr %lgamma) {
  %x = call float @get.f32(ptr %xs)
  %erf.result = call float @_Z3erff(float %x)
  call void @put.f32(ptr %erf, float %erf.result)
  %erfc.result = call float @_Z4erfcf(float %x)
  call void @put.f32(ptr %erfc, float %erfc.result)
  %tgamma.result = call float @_Z6tgammaf(float %x)
  call void @put.f32(ptr %tgamma, float %tgamma.result)
  %lgamma.result = call float @_Z6lgammaf(float %x)
  call void @put.f32(ptr %lgamma, float %lgamma.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs f32: 2.0 -8.0 -0.0 0.0 -1.5
; given %ys f32: 0.3 3.0 -1.0 0.0 2.0
; given %ns i32: 10 3 -3 0 2
; expect %pow f32: 1.2311444 -512.0 -inf 1.0 2.25
; expect %powr f32: 1.2311444 nan inf nan nan
; expect %pown f32: 1024.0 -512.0 -inf 1.0 2.25
; expect %rootn f32: 1.0717734 -2.0 -inf nan nan
define amdgpu_kernel void @powers(
    ptr %xs, ptr %ys, ptr %ns, ptr %pow, ptr %powr, ptr %pown, ptr %rootn) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %n = call i32 @get.i32(ptr %ns)
  %pow.result = call float @_Z3powff(float %x, float %y)
  call void @put.f32(ptr %pow, float %pow.result)
  %powr.result = call float @_Z4powrff(float %x, float %y)
  call void @put.f32(ptr %powr, float %powr.result)
  %pown.result = call float @_Z4pownfi(float %x, i32 %n)
  call void @put.f32(ptr %pown, float %pown.result)
  %rootn.result = call float @_Z5rootnfi(float %x, i32 %n)
  call void @put.f32(ptr %rootn, float %rootn.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %ys f32: 1.0 -2.0 -0.0 inf 3e30
; given %xs f32: 3.0 -5.0 -0.0 -inf 4e30
; expect %atan2 f32: 0.32175055 -2.7610862 -3.1415927 2.3561945 0.6435011
; expect %atan2pi f32: 0.10241638 -0.87888104 -1.0 0.75 0.20483276
; expect %hypot f32: 3.1622777 5.3851647 0.0 inf 5e30
define amdgpu_kernel void @points(ptr %ys, ptr %xs, ptr %atan2, ptr %atan2pi, ptr %hypot) {
  %y = call float @get.f32(ptr %ys)
  %x = call float @get.f32(ptr %xs)
  %atan2.result = call float @_Z5atan2ff(float %y, float %x)
  call void @put.f32(ptr %atan2, float %atan2.result)
  %atan2pi.result = call float @_Z7atan2piff(float %y, float %x)
  call void @put.f32(ptr %atan2pi, float %atan2pi.result)
  %hypot.result = call float @_Z5hypotff(float %y, float %x)
  call void @put.f32(ptr %hypot, float %hypot.result)
  ret void
}

; The names are those of ROCm's OCML: `r` is the reciprocal, `len` the length of a vector, and
; `ncdf` the normal distribution function.
; given %xs f32: 2.0 -0.3 5.0 1.0
; given %ys f32: 3.0 4.0 -12.0 1.0
; given %zs f32: 6.0 0.5 1.0 1.0
; given %ws f32: 1.0 -7.0 2.0 1.0
; expect %rcbrt f32: 0.7937005 -1.4938016 0.5848035 1.0
; expect %ncdf f32: 0.97724986 0.38208857 0.9999997 0.8413448
; expect %rhypot f32: 0.2773501 0.24929982 0.07692308 0.70710677
; expect %len3 f32: 7.0 4.0422764 13.038404 1.7320508
; expect %len4 f32: 7.071068 8.083316 13.190906 2.0
; expect %rlen3 f32: 0.14285715 0.24738535 0.0766965 0.57735026
; expect %rlen4 f32: 0.14142136 0.1237116 0.07580981 0.5
define amdgpu_kernel void @only_in_ocml(
    ptr %xs, ptr %ys, ptr %zs, ptr %ws, ptr %rcbrt, ptr %ncdf, ptr %rhypot, ptr %len3,
    ptr %len4, ptr %rlen3, ptr %rlen4) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %w = call float @get.f32(ptr %ws)
  %rcbrt.result = call float @__ocml_rcbrt_f32(float %x)
  call void @put.f32(ptr %rcbrt, float %rcbrt.result)
  %ncdf.result = call float @__ocml_ncdf_f32(float %x)
  call void @put.f32(ptr %ncdf, float %ncdf.result)
  %rhypot.result = call float @__ocml_rhypot_f32(float %x, float %y)
  call void @put.f32(ptr %rhypot, float %rhypot.result)
  %len3.result = call float @__ocml_len3_f32(float %x, float %y, float %z)
  call void @put.f32(ptr %len3, float %len3.result)
  %len4.result = call float @__ocml_len4_f32(float %x, float %y, float %z, float %w)
  call void @put.f32(ptr %len4, float %len4.result)
  %rlen3.result = call float @__ocml_rlen3_f32(float %x, float %y, float %z)
  call void @put.f32(ptr %rlen3, float %rlen3.result)
  %rlen4.result = call float @__ocml_rlen4_f32(float %x, float %y, float %z, float %w)
  call void @put.f32(ptr %rlen4, float %rlen4.result)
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

define internal void @put.f32(ptr %array, float %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  store float %value, ptr %at
  ret void
}
