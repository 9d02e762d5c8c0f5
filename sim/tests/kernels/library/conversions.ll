; `convert_*`, and OCML's conversions with a rounding mode. The values follow the definitions in the
; OpenCL C specification.
target triple = "amdgcn-amd-amdhsa"

declare i8 @_Z12convert_chari(i32)
declare i8 @_Z16convert_char_sati(i32)
declare i8 @_Z17convert_uchar_sati(i32)
declare i64 @_Z13convert_ulongi(i32)
declare i32 @_Z11convert_intf(float)
declare i32 @_Z15convert_int_rtef(float)
declare i32 @_Z15convert_int_rtpf(float)
declare i32 @_Z15convert_int_rtnf(float)
declare i8 @_Z17convert_uchar_satf(float)
declare float @_Z13convert_floati(i32)
declare float @_Z17convert_float_rtzi(i32)
declare float @_Z17convert_float_rtpi(i32)
declare float @_Z17convert_float_rtni(i32)
declare float @__ocml_cvtrtz_f32_f64(double)
declare float @__ocml_cvtrtp_f32_f64(double)
declare float @__ocml_cvtrtn_f32_f64(double)
declare float @_Z13convert_floatd(double)
declare float @_Z17convert_float_rtnd(double)

; given %xs i32: 5 -1 200 -300
; expect %char i8: 5 -1 -56 -44
; expect %char_sat i8: 5 -1 127 -128
; expect %uchar_sat u8: 5 0 200 0
; expect %ulong u64: 5 0xffffffffffffffff 200 0xfffffffffffffed4
define amdgpu_kernel void @between_integers(
    ptr %xs, ptr %char, ptr %char_sat, ptr %uchar_sat, ptr %ulong) {
  %x = call i32 @get.i32(ptr %xs)
  %char.result = call i8 @_Z12convert_chari(i32 %x)
  call void @put.i8(ptr %char, i8 %char.result)
  %char_sat.result = call i8 @_Z16convert_char_sati(i32 %x)
  call void @put.i8(ptr %char_sat, i8 %char_sat.result)
  %uchar_sat.result = call i8 @_Z17convert_uchar_sati(i32 %x)
  call void @put.i8(ptr %uchar_sat, i8 %uchar_sat.result)
  %ulong.result = call i64 @_Z13convert_ulongi(i32 %x)
  call void @put.i64(ptr %ulong, i64 %ulong.result)
  ret void
}

; The default is toward zero.
; given %xs f32: 2.5 3.5 -2.5 -0.7
; given %fars f32: nan -1.0 1e20 255.9
; expect %int i32: 2 3 -2 0
; expect %int_rte i32: 2 4 -2 -1
; expect %int_rtp i32: 3 4 -2 0
; expect %int_rtn i32: 2 3 -3 -1
; expect %uchar_sat u8: 0 0 255 255
define amdgpu_kernel void @floats_to_integers(
    ptr %xs, ptr %fars, ptr %int, ptr %int_rte, ptr %int_rtp, ptr %int_rtn, ptr %uchar_sat) {
  %x = call float @get.f32(ptr %xs)
  %far = call float @get.f32(ptr %fars)
  %int.result = call i32 @_Z11convert_intf(float %x)
  call void @put.i32(ptr %int, i32 %int.result)
  %int_rte.result = call i32 @_Z15convert_int_rtef(float %x)
  call void @put.i32(ptr %int_rte, i32 %int_rte.result)
  %int_rtp.result = call i32 @_Z15convert_int_rtpf(float %x)
  call void @put.i32(ptr %int_rtp, i32 %int_rtp.result)
  %int_rtn.result = call i32 @_Z15convert_int_rtnf(float %x)
  call void @put.i32(ptr %int_rtn, i32 %int_rtn.result)
  %uchar_sat.result = call i8 @_Z17convert_uchar_satf(float %far)
  call void @put.i8(ptr %uchar_sat, i8 %uchar_sat.result)
  ret void
}

; The default is to nearest.
; given %xs i32: 16777217 16777219 -16777217 -16777219
; expect %float f32: 1.6777216e07 1.677722e07 -1.6777216e07 -1.677722e07
; expect %float_rtz f32: 1.6777216e07 1.6777218e07 -1.6777216e07 -1.6777218e07
; expect %float_rtp f32: 1.6777218e07 1.677722e07 -1.6777216e07 -1.6777218e07
; expect %float_rtn f32: 1.6777216e07 1.6777218e07 -1.6777218e07 -1.677722e07
define amdgpu_kernel void @integers_to_floats(
    ptr %xs, ptr %float, ptr %float_rtz, ptr %float_rtp, ptr %float_rtn) {
  %x = call i32 @get.i32(ptr %xs)
  %float.result = call float @_Z13convert_floati(i32 %x)
  call void @put.f32(ptr %float, float %float.result)
  %float_rtz.result = call float @_Z17convert_float_rtzi(i32 %x)
  call void @put.f32(ptr %float_rtz, float %float_rtz.result)
  %float_rtp.result = call float @_Z17convert_float_rtpi(i32 %x)
  call void @put.f32(ptr %float_rtp, float %float_rtp.result)
  %float_rtn.result = call float @_Z17convert_float_rtni(i32 %x)
  call void @put.f32(ptr %float_rtn, float %float_rtn.result)
  ret void
}

; given %xs f64: 0.1 -0.1 0.7 1e300
; expect %cvtrtz f32: 0.099999994 -0.099999994 0.7 3.4028235e38
; expect %cvtrtp f32: 0.1 -0.099999994 0.70000005 inf
; expect %cvtrtn f32: 0.099999994 -0.1 0.7 3.4028235e38
; expect %nearest f32: 0.1 -0.1 0.7 inf
; expect %down f32: 0.099999994 -0.1 0.7 3.4028235e38
define amdgpu_kernel void @between_floats(
    ptr %xs, ptr %cvtrtz, ptr %cvtrtp, ptr %cvtrtn, ptr %nearest, ptr %down) {
  %x = call double @get.f64(ptr %xs)
  %cvtrtz.result = call float @__ocml_cvtrtz_f32_f64(double %x)
  call void @put.f32(ptr %cvtrtz, float %cvtrtz.result)
  %cvtrtp.result = call float @__ocml_cvtrtp_f32_f64(double %x)
  call void @put.f32(ptr %cvtrtp, float %cvtrtp.result)
  %cvtrtn.result = call float @__ocml_cvtrtn_f32_f64(double %x)
  call void @put.f32(ptr %cvtrtn, float %cvtrtn.result)
  %nearest.result = call float @_Z13convert_floatd(double %x)
  call void @put.f32(ptr %nearest, float %nearest.result)
  %down.result = call float @_Z17convert_float_rtnd(double %x)
  call void @put.f32(ptr %down, float %down.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal float @get.f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  %value = load float, ptr %at
  ret float %value
}

define internal double @get.f64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  %value = load double, ptr %at
  ret double %value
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

define internal void @put.i8(ptr %array, i8 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr %array, i32 %lane
  store i8 %value, ptr %at
  ret void
}
