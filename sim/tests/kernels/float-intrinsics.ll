; expect arg0 f32: -0.0 -0.0 1.0 1.0
; expect arg1 f32: -0.0 -0.0 nan nan
define amdgpu_kernel void @least_of_two(ptr addrspace(1) %num, ptr addrspace(1) %ieee) {
  %a = call <4 x float> @llvm.minnum.v4f32(<4 x float> <float 0.0, float -0.0, float 0x7FF8000000000000, float 0x7FF4000000000000>, <4 x float> <float -0.0, float 0.0, float 1.0, float 1.0>)
  store <4 x float> %a, ptr addrspace(1) %num
  %b = call <4 x float> @llvm.minimum.v4f32(<4 x float> <float 0.0, float -0.0, float 0x7FF8000000000000, float 0x7FF4000000000000>, <4 x float> <float -0.0, float 0.0, float 1.0, float 1.0>)
  store <4 x float> %b, ptr addrspace(1) %ieee
  ret void
}

; A range that is one number and a NaN reads as `1.0..1.0`.
; with latitude
; expect arg0 f32: -0.0..0.0 0.0 1.0 1.0..1.0
; expect arg1 f32: 0.0 0.0 1.0 1.0
define amdgpu_kernel void @only_maxnum_is_open_at_zeros_and_signals(ptr addrspace(1) %old, ptr addrspace(1) %new) {
  %a = call <4 x float> @llvm.maxnum.v4f32(<4 x float> <float 0.0, float 0.0, float 0x7FF8000000000000, float 0x7FF4000000000000>, <4 x float> <float -0.0, float 0.0, float 1.0, float 1.0>)
  store <4 x float> %a, ptr addrspace(1) %old
  %b = call <4 x float> @llvm.maximumnum.v4f32(<4 x float> <float 0.0, float 0.0, float 0x7FF8000000000000, float 0x7FF4000000000000>, <4 x float> <float -0.0, float 0.0, float 1.0, float 1.0>)
  store <4 x float> %b, ptr addrspace(1) %new
  ret void
}

; 17 * 17 lies midway between the bfloats 288 and 290, and 2^-100 tips it.
; expect arg0 i16: 0x4391 0x4390
define amdgpu_kernel void @bfloat_fma_rounds_once(ptr addrspace(1) %out) {
  %v = call <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat> splat (bfloat 17.0), <2 x bfloat> splat (bfloat 17.0), <2 x bfloat> <bfloat 0xR0D80, bfloat 0xR8D80>)
  store <2 x bfloat> %v, ptr addrspace(1) %out
  ret void
}

; 4097 * 4097 is 16785409, which is no float.
; with latitude
; expect arg0 f32: 0.0..1.0
; expect arg1 f32: 1.0
define amdgpu_kernel void @only_fmuladd_may_round_twice(ptr addrspace(1) %either, ptr addrspace(1) %fused) {
  %a = call float @llvm.fmuladd.f32(float 4097.0, float 4097.0, float -16785408.0)
  store float %a, ptr addrspace(1) %either
  %b = call float @llvm.fma.f32(float 4097.0, float 4097.0, float -16785408.0)
  store float %b, ptr addrspace(1) %fused
  ret void
}

; with latitude
; expect arg0 f32: 11.999985..12.000015 inf 0.0 1.0
define amdgpu_kernel void @pow_is_bounded_with_exact_special_values(ptr addrspace(1) %out) {
  %v = call <4 x float> @llvm.pow.v4f32(<4 x float> <float 144.0, float 0xFFF0000000000000, float -0.0, float 7.0>, <4 x float> <float 0.5, float 0.5, float 0.5, float 0.0>)
  store <4 x float> %v, ptr addrspace(1) %out
  ret void
}

; with latitude
; expect arg0 f32: 0.75 inf
; expect arg1 i32: 4 varies
define amdgpu_kernel void @infinity_has_no_exponent(ptr addrspace(1) %fractions, ptr addrspace(1) %exponents) {
  %pair = call { <2 x float>, <2 x i32> } @llvm.frexp.v2f32.v2i32(<2 x float> <float 12.0, float 0x7FF0000000000000>)
  %fraction = extractvalue { <2 x float>, <2 x i32> } %pair, 0
  %exponent = extractvalue { <2 x float>, <2 x i32> } %pair, 1
  store <2 x float> %fraction, ptr addrspace(1) %fractions
  store <2 x i32> %exponent, ptr addrspace(1) %exponents
  ret void
}

; with latitude
; expect arg0 f32: -1.0..1.0
define amdgpu_kernel void @a_computed_nan_has_either_sign(ptr addrspace(1) %out) {
  %nan = fdiv float 0.0, 0.0
  %v = call float @llvm.copysign.f32(float 1.0, float %nan)
  store float %v, ptr addrspace(1) %out
  ret void
}

; expect arg0 f16: 2050 -2048 inf 5.96e-8
; expect arg1 f16: 2048 -2048 65504 0
define amdgpu_kernel void @directed_rounding(ptr addrspace(1) %up, ptr addrspace(1) %inward) {
  %a = call <4 x half> @llvm.fptrunc.round.v4f16.v4f64(<4 x double> <double 2048.5, double -2049.5, double 65505.0, double 1.0e-30>, metadata !"round.upward")
  store <4 x half> %a, ptr addrspace(1) %up
  %b = call <4 x half> @llvm.fptrunc.round.v4f16.v4f64(<4 x double> <double 2049.5, double -2049.5, double 1.0e9, double 1.0e-30>, metadata !"round.towardzero")
  store <4 x half> %b, ptr addrspace(1) %inward
  ret void
}

; expect arg0 f32: poison 2.0
define amdgpu_kernel void @flags_of_a_call_make_poison(ptr addrspace(1) %out) {
  %v = call nnan <2 x float> @llvm.sqrt.v2f32(<2 x float> <float -1.0, float 4.0>)
  store <2 x float> %v, ptr addrspace(1) %out
  ret void
}

; with latitude
; expect arg0 f32: 1.0 1.0..1.0
define amdgpu_kernel void @pow_may_pass_on_a_signalling_nan(ptr addrspace(1) %out) {
  %v = call <2 x float> @llvm.pow.v2f32(<2 x float> <float 0x7FF8000000000000, float 0x7FF4000000000000>, <2 x float> zeroinitializer)
  store <2 x float> %v, ptr addrspace(1) %out
  ret void
}
