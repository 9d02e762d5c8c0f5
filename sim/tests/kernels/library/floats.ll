; The maths functions that round, compare or take a float apart. The values follow the definitions
; in the OpenCL C specification, with its edge cases. `nearbyint`, `fmuladd` and `scalbn` are
; OCML's, and mean what they do in C and in LLVM.
target triple = "amdgcn-amd-amdhsa"

declare float @_Z5floorf(float)
declare float @_Z4ceilf(float)
declare float @_Z5truncf(float)
declare float @_Z5roundf(float)
declare float @_Z4rintf(float)
declare float @__ocml_nearbyint_f32(float)
declare float @_Z4fminff(float, float)
declare float @_Z4fmaxff(float, float)
declare float @_Z6minmagff(float, float)
declare float @_Z6maxmagff(float, float)
declare float @_Z4fdimff(float, float)
declare float @_Z4fabsf(float)
declare float @_Z8copysignff(float, float)
declare float @_Z9nextafterff(float, float)
declare float @_Z3fmafff(float, float, float)
declare float @_Z3madfff(float, float, float)
declare float @__ocml_fmuladd_f32(float, float, float)
declare float @_Z5ldexpfi(float, i32)
declare float @__ocml_scalbn_f32(float, i32)
declare float @_Z4logbf(float)
declare i32 @_Z5ilogbf(float)
declare float @_Z4fmodff(float, float)
declare float @_Z9remainderff(float, float)
declare float @_Z6remquoffPi(float, float, ptr)
declare float @_Z4modffPf(float, ptr)
declare float @_Z5fractfPf(float, ptr)
declare float @_Z5frexpfPi(float, ptr)
declare float @_Z6sincosfPf(float, ptr)
declare float @__ocml_sincospi_f32(float, ptr)
declare float @_Z8lgamma_rfPi(float, ptr)
declare float @_Z3nanj(i32)

;; grid = [6]
;; workgroup = [6]
; given %xs f32: 2.5 3.5 -2.5 -0.25 0.49999997 -7.75
; expect %floor f32: 2.0 3.0 -3.0 -1.0 0.0 -8.0
; expect %ceil f32: 3.0 4.0 -2.0 -0.0 1.0 -7.0
; expect %trunc f32: 2.0 3.0 -2.0 -0.0 0.0 -7.0
; expect %round f32: 3.0 4.0 -3.0 -0.0 0.0 -8.0
; expect %rint f32: 2.0 4.0 -2.0 -0.0 0.0 -8.0
; expect %nearbyint f32: 2.0 4.0 -2.0 -0.0 0.0 -8.0
define amdgpu_kernel void @rounding(
    ptr %xs, ptr %floor, ptr %ceil, ptr %trunc, ptr %round, ptr %rint, ptr %nearbyint) {
  %x = call float @get.f32(ptr %xs)
  %floor.result = call float @_Z5floorf(float %x)
  call void @put.f32(ptr %floor, float %floor.result)
  %ceil.result = call float @_Z4ceilf(float %x)
  call void @put.f32(ptr %ceil, float %ceil.result)
  %trunc.result = call float @_Z5truncf(float %x)
  call void @put.f32(ptr %trunc, float %trunc.result)
  %round.result = call float @_Z5roundf(float %x)
  call void @put.f32(ptr %round, float %round.result)
  %rint.result = call float @_Z4rintf(float %x)
  call void @put.f32(ptr %rint, float %rint.result)
  %nearbyint.result = call float @__ocml_nearbyint_f32(float %x)
  call void @put.f32(ptr %nearbyint, float %nearbyint.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs f32: 1.0 -3.0 nan -4.0 5.0
; given %ys f32: 2.0 2.0 7.0 4.0 -6.0
; expect %fmin f32: 1.0 -3.0 7.0 -4.0 -6.0
; expect %fmax f32: 2.0 2.0 7.0 4.0 5.0
; expect %minmag f32: 1.0 2.0 7.0 -4.0 5.0
; expect %maxmag f32: 2.0 -3.0 7.0 4.0 -6.0
; expect %fdim f32: 0.0 0.0 nan 0.0 11.0
define amdgpu_kernel void @least_and_greatest(
    ptr %xs, ptr %ys, ptr %fmin, ptr %fmax, ptr %minmag, ptr %maxmag, ptr %fdim) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %fmin.result = call float @_Z4fminff(float %x, float %y)
  call void @put.f32(ptr %fmin, float %fmin.result)
  %fmax.result = call float @_Z4fmaxff(float %x, float %y)
  call void @put.f32(ptr %fmax, float %fmax.result)
  %minmag.result = call float @_Z6minmagff(float %x, float %y)
  call void @put.f32(ptr %minmag, float %minmag.result)
  %maxmag.result = call float @_Z6maxmagff(float %x, float %y)
  call void @put.f32(ptr %maxmag, float %maxmag.result)
  %fdim.result = call float @_Z4fdimff(float %x, float %y)
  call void @put.f32(ptr %fdim, float %fdim.result)
  ret void
}

; given %xs f32: -1.5 2.0 -0.0 -inf
; given %ys f32: 3.0 -0.0 1.0 -2.0
; expect %fabs f32: 1.5 2.0 0.0 inf
; expect %copysign f32: 1.5 -2.0 0.0 -inf
; expect %nextafter f32: -1.4999999 1.9999999 1e-45 -3.4028235e38
define amdgpu_kernel void @signs_and_neighbours(
    ptr %xs, ptr %ys, ptr %fabs, ptr %copysign, ptr %nextafter) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %fabs.result = call float @_Z4fabsf(float %x)
  call void @put.f32(ptr %fabs, float %fabs.result)
  %copysign.result = call float @_Z8copysignff(float %x, float %y)
  call void @put.f32(ptr %copysign, float %copysign.result)
  %nextafter.result = call float @_Z9nextafterff(float %x, float %y)
  call void @put.f32(ptr %nextafter, float %nextafter.result)
  ret void
}

; The first lane tells a fused sum from one of a rounded product. The others may be either, so their
; products are exact.
; given %xs f32: 1.0002441 2.0 -3.0 0.5
; given %ys f32: 1.0002441 5.0 7.0 0.25
; given %zs f32: -1.0 1.0 4.0 -8.0
; expect %fma f32: 0.00048834085 11.0 -17.0 -7.875
; expect %mad f32: 0.0 7.0 25.0 -1.5
; expect %fmuladd f32: 0.0 7.0 25.0 -1.5
define amdgpu_kernel void @products(ptr %xs, ptr %ys, ptr %zs, ptr %fma, ptr %mad, ptr %fmuladd) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %fma.result = call float @_Z3fmafff(float %x, float %y, float %z)
  call void @put.f32(ptr %fma, float %fma.result)
  %mad.result = call float @_Z3madfff(float %z, float %y, float %x)
  call void @put.f32(ptr %mad, float %mad.result)
  %fmuladd.result = call float @__ocml_fmuladd_f32(float %z, float %y, float %x)
  call void @put.f32(ptr %fmuladd, float %fmuladd.result)
  ret void
}

; given %xs f32: 2.0 -12.75 0.1875 1e-40
; given %ns i32: 200 -2 -140 30
; expect %ldexp f32: inf -3.1875 1.35e-43 1.073736e-31
; expect %scalbn f32: inf -3.1875 1.35e-43 1.073736e-31
; expect %logb f32: 1.0 3.0 -3.0 -133.0
; expect %ilogb i32: 1 3 -3 -133
define amdgpu_kernel void @exponents(
    ptr %xs, ptr %ns, ptr %ldexp, ptr %scalbn, ptr %logb, ptr %ilogb) {
  %x = call float @get.f32(ptr %xs)
  %n = call i32 @get.i32(ptr %ns)
  %ldexp.result = call float @_Z5ldexpfi(float %x, i32 %n)
  call void @put.f32(ptr %ldexp, float %ldexp.result)
  %scalbn.result = call float @__ocml_scalbn_f32(float %x, i32 %n)
  call void @put.f32(ptr %scalbn, float %scalbn.result)
  %logb.result = call float @_Z4logbf(float %x)
  call void @put.f32(ptr %logb, float %logb.result)
  %ilogb.result = call i32 @_Z5ilogbf(float %x)
  call void @put.i32(ptr %ilogb, i32 %ilogb.result)
  ret void
}

; given %xs f32: 7.0 -7.0 5.0 100.5
; given %ys f32: 2.0 2.0 2.0 -3.0
; expect %fmod f32: 1.0 -1.0 1.0 1.5
; expect %remainder f32: -1.0 1.0 1.0 -1.5
; expect %remquo f32: -1.0 1.0 1.0 -1.5
; expect %quotient i32: 4 -4 2 -34
define amdgpu_kernel void @remainders(
    ptr %xs, ptr %ys, ptr %fmod, ptr %remainder, ptr %remquo, ptr %quotient) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %fmod.result = call float @_Z4fmodff(float %x, float %y)
  call void @put.f32(ptr %fmod, float %fmod.result)
  %remainder.result = call float @_Z9remainderff(float %x, float %y)
  call void @put.f32(ptr %remainder, float %remainder.result)
  %quotient.at = getelementptr i32, ptr %quotient, i32 %lane
  %remquo.result = call float @_Z6remquoffPi(float %x, float %y, ptr %quotient.at)
  call void @put.f32(ptr %remquo, float %remquo.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs f32: 2.75 -2.75 -1e-10 -0.0 -inf
; expect %modf f32: 0.75 -0.75 -1e-10 -0.0 -0.0
; expect %whole f32: 2.0 -2.0 -0.0 -0.0 -inf
; expect %fract f32: 0.75 0.25 0.99999994 -0.0 -0.0
; expect %floor f32: 2.0 -3.0 -1.0 -0.0 -inf
; expect %frexp f32: 0.6875 -0.6875 -0.8589935 -0.0 -inf
; expect %exponent i32: 2 2 -33 0 0
define amdgpu_kernel void @parts(
    ptr %xs, ptr %modf, ptr %whole, ptr %fract, ptr %floor, ptr %frexp, ptr %exponent) {
  %x = call float @get.f32(ptr %xs)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %whole.at = getelementptr float, ptr %whole, i32 %lane
  %modf.result = call float @_Z4modffPf(float %x, ptr %whole.at)
  call void @put.f32(ptr %modf, float %modf.result)
  %floor.at = getelementptr float, ptr %floor, i32 %lane
  %fract.result = call float @_Z5fractfPf(float %x, ptr %floor.at)
  call void @put.f32(ptr %fract, float %fract.result)
  %exponent.at = getelementptr i32, ptr %exponent, i32 %lane
  %frexp.result = call float @_Z5frexpfPi(float %x, ptr %exponent.at)
  call void @put.f32(ptr %frexp, float %frexp.result)
  ret void
}

; These values are the correctly rounded ones. The gamma function has poles at 0 and -2, where its
; sign is 0.
; given %xs f32: 0.3 -2.25 4.1 -1.4
; given %ys f32: 0.3 -2.25 0.0 -2.0
; expect %sin f32: 0.29552022 -0.7780732 -0.81827706 -0.98544973
; expect %cos f32: 0.9553365 -0.62817365 -0.57482404 0.16996716
; expect %sinpi f32: 0.809017 -0.70710677 0.3090167 0.9510565
; expect %cospi f32: 0.58778524 0.70710677 0.9510566 -0.30901706
; expect %lgamma f32: 1.0957979 0.5555015 inf inf
; expect %sign i32: 1 -1 0 0
define amdgpu_kernel void @two_results(
    ptr %xs, ptr %ys, ptr %sin, ptr %cos, ptr %sinpi, ptr %cospi, ptr %lgamma, ptr %sign) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %cos.at = getelementptr float, ptr %cos, i32 %lane
  %sin.result = call float @_Z6sincosfPf(float %x, ptr %cos.at)
  call void @put.f32(ptr %sin, float %sin.result)
  %cospi.at = getelementptr float, ptr %cospi, i32 %lane
  %sinpi.result = call float @__ocml_sincospi_f32(float %x, ptr %cospi.at)
  call void @put.f32(ptr %sinpi, float %sinpi.result)
  %sign.at = getelementptr i32, ptr %sign, i32 %lane
  %lgamma.result = call float @_Z8lgamma_rfPi(float %y, ptr %sign.at)
  call void @put.f32(ptr %lgamma, float %lgamma.result)
  ret void
}

; Bit 1 of the test is for quiet NaNs. The payload is left open.
;; grid = [2]
;; workgroup = [2]
; given %codes u32: 0 5
; expect %is.quiet i8: 1 1
define amdgpu_kernel void @quiet_nan(ptr %codes, ptr %is.quiet) {
  %code = call i32 @get.i32(ptr %codes)
  %nan = call float @_Z3nanj(i32 %code)
  %is.quiet.result = call i1 @llvm.is.fpclass.f32(float %nan, i32 2)
  call void @put.i1(ptr %is.quiet, i1 %is.quiet.result)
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
