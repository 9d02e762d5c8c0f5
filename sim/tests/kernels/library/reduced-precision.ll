; The `native_` and `half_` functions, which OpenCL C lets be far off. Each value is the correctly
; rounded one, which amdsim picks from those allowed. They were worked out with NumPy.
target triple = "amdgcn-amd-amdhsa"

declare float @_Z12native_recipf(float)
declare float @_Z11native_sqrtf(float)
declare float @_Z12native_rsqrtf(float)
declare float @_Z13native_divideff(float, float)
declare float @_Z11native_powrff(float, float)
declare float @__ocml_native_rcp_f32(float)
declare float @_Z10native_expf(float)
declare float @_Z11native_exp2f(float)
declare float @_Z12native_exp10f(float)
declare float @_Z10native_logf(float)
declare float @_Z11native_log2f(float)
declare float @_Z12native_log10f(float)
declare float @_Z10native_sinf(float)
declare float @_Z10native_cosf(float)
declare float @_Z10native_tanf(float)
declare float @_Z10half_recipf(float)
declare float @_Z9half_sqrtf(float)
declare float @_Z10half_rsqrtf(float)
declare float @_Z11half_divideff(float, float)
declare float @_Z9half_powrff(float, float)
declare float @_Z8half_expf(float)
declare float @_Z9half_exp2f(float)
declare float @_Z10half_exp10f(float)
declare float @_Z8half_logf(float)
declare float @_Z9half_log2f(float)
declare float @_Z10half_log10f(float)
declare float @_Z8half_sinf(float)
declare float @_Z8half_cosf(float)
declare float @_Z8half_tanf(float)

; given %xs f32: 0.3 7.0 1.5 12.0
; given %ys f32: 2.0 -0.5 3.0 0.7
; expect %native_recip f32: 3.3333333 0.14285715 0.6666667 0.083333336
; expect %native_sqrt f32: 0.5477226 2.6457512 1.2247449 3.4641016
; expect %native_rsqrt f32: 1.8257418 0.37796447 0.8164966 0.28867513
; expect %native_divide f32: 0.15 -14.0 0.5 17.142857
; expect %native_powr f32: 0.09 0.37796447 3.375 5.6941233
; expect %native_rcp f32: 3.3333333 0.14285715 0.6666667 0.083333336
define amdgpu_kernel void @native_roots(
    ptr %xs, ptr %native_recip, ptr %native_sqrt, ptr %native_rsqrt, ptr %ys,
    ptr %native_divide, ptr %native_powr, ptr %native_rcp) {
  %x = call float @get.f32(ptr %xs)
  %native_recip.result = call float @_Z12native_recipf(float %x)
  call void @put.f32(ptr %native_recip, float %native_recip.result)
  %native_sqrt.result = call float @_Z11native_sqrtf(float %x)
  call void @put.f32(ptr %native_sqrt, float %native_sqrt.result)
  %native_rsqrt.result = call float @_Z12native_rsqrtf(float %x)
  call void @put.f32(ptr %native_rsqrt, float %native_rsqrt.result)
  %y = call float @get.f32(ptr %ys)
  %native_divide.result = call float @_Z13native_divideff(float %x, float %y)
  call void @put.f32(ptr %native_divide, float %native_divide.result)
  %native_powr.result = call float @_Z11native_powrff(float %x, float %y)
  call void @put.f32(ptr %native_powr, float %native_powr.result)
  %native_rcp.result = call float @__ocml_native_rcp_f32(float %x)
  call void @put.f32(ptr %native_rcp, float %native_rcp.result)
  ret void
}

; given %xs f32: 0.3 7.0 1.5 12.0
; expect %native_exp f32: 1.3498589 1096.6332 4.481689 162754.8
; expect %native_exp2 f32: 1.2311444 128.0 2.828427 4096.0
; expect %native_exp10 f32: 1.9952624 1e07 31.622776 1e12
; expect %native_log f32: -1.2039728 1.9459101 0.4054651 2.4849067
; expect %native_log2 f32: -1.7369655 2.807355 0.5849625 3.5849626
; expect %native_log10 f32: -0.5228787 0.845098 0.17609125 1.0791812
define amdgpu_kernel void @native_exponentials(
    ptr %xs, ptr %native_exp, ptr %native_exp2, ptr %native_exp10, ptr %native_log,
    ptr %native_log2, ptr %native_log10) {
  %x = call float @get.f32(ptr %xs)
  %native_exp.result = call float @_Z10native_expf(float %x)
  call void @put.f32(ptr %native_exp, float %native_exp.result)
  %native_exp2.result = call float @_Z11native_exp2f(float %x)
  call void @put.f32(ptr %native_exp2, float %native_exp2.result)
  %native_exp10.result = call float @_Z12native_exp10f(float %x)
  call void @put.f32(ptr %native_exp10, float %native_exp10.result)
  %native_log.result = call float @_Z10native_logf(float %x)
  call void @put.f32(ptr %native_log, float %native_log.result)
  %native_log2.result = call float @_Z11native_log2f(float %x)
  call void @put.f32(ptr %native_log2, float %native_log2.result)
  %native_log10.result = call float @_Z12native_log10f(float %x)
  call void @put.f32(ptr %native_log10, float %native_log10.result)
  ret void
}

; given %xs f32: 0.3 7.0 1.5 12.0
; expect %native_sin f32: 0.29552022 0.6569866 0.997495 -0.53657293
; expect %native_cos f32: 0.9553365 0.75390226 0.0707372 0.84385395
; expect %native_tan f32: 0.30933627 0.871448 14.10142 -0.6358599
define amdgpu_kernel void @native_angles(
    ptr %xs, ptr %native_sin, ptr %native_cos, ptr %native_tan) {
  %x = call float @get.f32(ptr %xs)
  %native_sin.result = call float @_Z10native_sinf(float %x)
  call void @put.f32(ptr %native_sin, float %native_sin.result)
  %native_cos.result = call float @_Z10native_cosf(float %x)
  call void @put.f32(ptr %native_cos, float %native_cos.result)
  %native_tan.result = call float @_Z10native_tanf(float %x)
  call void @put.f32(ptr %native_tan, float %native_tan.result)
  ret void
}

; given %xs f32: 0.3 7.0 1.5 12.0
; given %ys f32: 2.0 -0.5 3.0 0.7
; expect %half_recip f32: 3.3333333 0.14285715 0.6666667 0.083333336
; expect %half_sqrt f32: 0.5477226 2.6457512 1.2247449 3.4641016
; expect %half_rsqrt f32: 1.8257418 0.37796447 0.8164966 0.28867513
; expect %half_divide f32: 0.15 -14.0 0.5 17.142857
; expect %half_powr f32: 0.09 0.37796447 3.375 5.6941233
define amdgpu_kernel void @half_roots(
    ptr %xs, ptr %half_recip, ptr %half_sqrt, ptr %half_rsqrt, ptr %ys, ptr %half_divide,
    ptr %half_powr) {
  %x = call float @get.f32(ptr %xs)
  %half_recip.result = call float @_Z10half_recipf(float %x)
  call void @put.f32(ptr %half_recip, float %half_recip.result)
  %half_sqrt.result = call float @_Z9half_sqrtf(float %x)
  call void @put.f32(ptr %half_sqrt, float %half_sqrt.result)
  %half_rsqrt.result = call float @_Z10half_rsqrtf(float %x)
  call void @put.f32(ptr %half_rsqrt, float %half_rsqrt.result)
  %y = call float @get.f32(ptr %ys)
  %half_divide.result = call float @_Z11half_divideff(float %x, float %y)
  call void @put.f32(ptr %half_divide, float %half_divide.result)
  %half_powr.result = call float @_Z9half_powrff(float %x, float %y)
  call void @put.f32(ptr %half_powr, float %half_powr.result)
  ret void
}

; given %xs f32: 0.3 7.0 1.5 12.0
; expect %half_exp f32: 1.3498589 1096.6332 4.481689 162754.8
; expect %half_exp2 f32: 1.2311444 128.0 2.828427 4096.0
; expect %half_exp10 f32: 1.9952624 1e07 31.622776 1e12
; expect %half_log f32: -1.2039728 1.9459101 0.4054651 2.4849067
; expect %half_log2 f32: -1.7369655 2.807355 0.5849625 3.5849626
; expect %half_log10 f32: -0.5228787 0.845098 0.17609125 1.0791812
define amdgpu_kernel void @half_exponentials(
    ptr %xs, ptr %half_exp, ptr %half_exp2, ptr %half_exp10, ptr %half_log, ptr %half_log2,
    ptr %half_log10) {
  %x = call float @get.f32(ptr %xs)
  %half_exp.result = call float @_Z8half_expf(float %x)
  call void @put.f32(ptr %half_exp, float %half_exp.result)
  %half_exp2.result = call float @_Z9half_exp2f(float %x)
  call void @put.f32(ptr %half_exp2, float %half_exp2.result)
  %half_exp10.result = call float @_Z10half_exp10f(float %x)
  call void @put.f32(ptr %half_exp10, float %half_exp10.result)
  %half_log.result = call float @_Z8half_logf(float %x)
  call void @put.f32(ptr %half_log, float %half_log.result)
  %half_log2.result = call float @_Z9half_log2f(float %x)
  call void @put.f32(ptr %half_log2, float %half_log2.result)
  %half_log10.result = call float @_Z10half_log10f(float %x)
  call void @put.f32(ptr %half_log10, float %half_log10.result)
  ret void
}

; given %xs f32: 0.3 7.0 1.5 12.0
; expect %half_sin f32: 0.29552022 0.6569866 0.997495 -0.53657293
; expect %half_cos f32: 0.9553365 0.75390226 0.0707372 0.84385395
; expect %half_tan f32: 0.30933627 0.871448 14.10142 -0.6358599
define amdgpu_kernel void @half_angles(ptr %xs, ptr %half_sin, ptr %half_cos, ptr %half_tan) {
  %x = call float @get.f32(ptr %xs)
  %half_sin.result = call float @_Z8half_sinf(float %x)
  call void @put.f32(ptr %half_sin, float %half_sin.result)
  %half_cos.result = call float @_Z8half_cosf(float %x)
  call void @put.f32(ptr %half_cos, float %half_cos.result)
  %half_tan.result = call float @_Z8half_tanf(float %x)
  call void @put.f32(ptr %half_tan, float %half_tan.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal float @get.f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  %value = load float, ptr %at
  ret float %value
}

define internal void @put.f32(ptr %array, float %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  store float %value, ptr %at
  ret void
}
