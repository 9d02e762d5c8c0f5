; The float intrinsics that have one right result. The values follow the definitions in the LangRef
; of LLVM 22.
target triple = "amdgcn-amd-amdhsa"

declare i16 @llvm.convert.to.fp16.f32(float)
declare float @llvm.convert.from.fp16.f32(i16)

;; grid = [6]
;; workgroup = [6]
; given %xs f32: 2.5 3.5 -2.5 -0.25 0.49999997 -7.75
; expect %floor f32: 2.0 3.0 -3.0 -1.0 0.0 -8.0
; expect %ceil f32: 3.0 4.0 -2.0 -0.0 1.0 -7.0
; expect %trunc f32: 2.0 3.0 -2.0 -0.0 0.0 -7.0
; expect %round f32: 3.0 4.0 -3.0 -0.0 0.0 -8.0
; expect %rint f32: 2.0 4.0 -2.0 -0.0 0.0 -8.0
; expect %nearbyint f32: 2.0 4.0 -2.0 -0.0 0.0 -8.0
; expect %roundeven f32: 2.0 4.0 -2.0 -0.0 0.0 -8.0
define amdgpu_kernel void @rounding(
    ptr %xs, ptr %floor, ptr %ceil, ptr %trunc, ptr %round, ptr %rint, ptr %nearbyint,
    ptr %roundeven) {
  %x = call float @get.f32(ptr %xs)
  %floor.result = call float @llvm.floor.f32(float %x)
  call void @put.f32(ptr %floor, float %floor.result)
  %ceil.result = call float @llvm.ceil.f32(float %x)
  call void @put.f32(ptr %ceil, float %ceil.result)
  %trunc.result = call float @llvm.trunc.f32(float %x)
  call void @put.f32(ptr %trunc, float %trunc.result)
  %round.result = call float @llvm.round.f32(float %x)
  call void @put.f32(ptr %round, float %round.result)
  %rint.result = call float @llvm.rint.f32(float %x)
  call void @put.f32(ptr %rint, float %rint.result)
  %nearbyint.result = call float @llvm.nearbyint.f32(float %x)
  call void @put.f32(ptr %nearbyint, float %nearbyint.result)
  %roundeven.result = call float @llvm.roundeven.f32(float %x)
  call void @put.f32(ptr %roundeven, float %roundeven.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %xs f32: 2.5 3.5 -2.5 -0.25 0.49999997 -7.75
; expect %lround i32: 3 4 -3 0 0 -8
; expect %llround i64: 3 4 -3 0 0 -8
; expect %lrint i32: 2 4 -2 0 0 -8
; expect %llrint i64: 2 4 -2 0 0 -8
define amdgpu_kernel void @rounding_to_integers(
    ptr %xs, ptr %lround, ptr %llround, ptr %lrint, ptr %llrint) {
  %x = call float @get.f32(ptr %xs)
  %lround.result = call i32 @llvm.lround.i32.f32(float %x)
  call void @put.i32(ptr %lround, i32 %lround.result)
  %llround.result = call i64 @llvm.llround.i64.f32(float %x)
  call void @put.i64(ptr %llround, i64 %llround.result)
  %lrint.result = call i32 @llvm.lrint.i32.f32(float %x)
  call void @put.i32(ptr %lrint, i32 %lrint.result)
  %llrint.result = call i64 @llvm.llrint.i64.f32(float %x)
  call void @put.i64(ptr %llrint, i64 %llrint.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %xs f32: nan -200.0 -1.9 127.9 200.0 inf
; expect %fptosi i8: 0 -128 -1 127 127 127
; expect %fptoui u8: 0 0 0 127 200 255
define amdgpu_kernel void @saturating_conversions(ptr %xs, ptr %fptosi, ptr %fptoui) {
  %x = call float @get.f32(ptr %xs)
  %fptosi.result = call i8 @llvm.fptosi.sat.i8.f32(float %x)
  call void @put.i8(ptr %fptosi, i8 %fptosi.result)
  %fptoui.result = call i8 @llvm.fptoui.sat.i8.f32(float %x)
  call void @put.i8(ptr %fptoui, i8 %fptoui.result)
  ret void
}

; given %xs f32: -1.5 2.0 -0.0 -inf
; given %ys f32: 3.0 -0.0 1.0 -2.0
; expect %fabs f32: 1.5 2.0 0.0 inf
; expect %copysign f32: 1.5 -2.0 0.0 -inf
; expect %canonical f32: -1.5 2.0 -0.0 -inf
define amdgpu_kernel void @signs(ptr %xs, ptr %ys, ptr %fabs, ptr %copysign, ptr %canonical) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %fabs.result = call float @llvm.fabs.f32(float %x)
  call void @put.f32(ptr %fabs, float %fabs.result)
  %copysign.result = call float @llvm.copysign.f32(float %x, float %y)
  call void @put.f32(ptr %copysign, float %copysign.result)
  %canonical.result = call float @llvm.canonicalize.f32(float %x)
  call void @put.f32(ptr %canonical, float %canonical.result)
  ret void
}

; Only `minimum` and `maximum` pass a quiet NaN on.
;; grid = [6]
;; workgroup = [6]
; given %xs f32: 1.0 -3.0 nan 4.0 0.0 -0.0
; given %ys f32: 2.0 -5.0 7.0 nan -0.0 0.0
; expect %minnum f32: 1.0 -5.0 7.0 4.0 -0.0 -0.0
; expect %minimum f32: 1.0 -5.0 nan nan -0.0 -0.0
; expect %minimumnum f32: 1.0 -5.0 7.0 4.0 -0.0 -0.0
; expect %maxnum f32: 2.0 -3.0 7.0 4.0 0.0 0.0
; expect %maximum f32: 2.0 -3.0 nan nan 0.0 0.0
; expect %maximumnum f32: 2.0 -3.0 7.0 4.0 0.0 0.0
define amdgpu_kernel void @least_and_greatest(
    ptr %xs, ptr %ys, ptr %minnum, ptr %minimum, ptr %minimumnum, ptr %maxnum, ptr %maximum,
    ptr %maximumnum) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %minnum.result = call float @llvm.minnum.f32(float %x, float %y)
  call void @put.f32(ptr %minnum, float %minnum.result)
  %minimum.result = call float @llvm.minimum.f32(float %x, float %y)
  call void @put.f32(ptr %minimum, float %minimum.result)
  %minimumnum.result = call float @llvm.minimumnum.f32(float %x, float %y)
  call void @put.f32(ptr %minimumnum, float %minimumnum.result)
  %maxnum.result = call float @llvm.maxnum.f32(float %x, float %y)
  call void @put.f32(ptr %maxnum, float %maxnum.result)
  %maximum.result = call float @llvm.maximum.f32(float %x, float %y)
  call void @put.f32(ptr %maximum, float %maximum.result)
  %maximumnum.result = call float @llvm.maximumnum.f32(float %x, float %y)
  call void @put.f32(ptr %maximumnum, float %maximumnum.result)
  ret void
}

; The first lane tells a fused sum from one of a rounded product. `fmuladd` may be either, so its
; products are exact.
; given %xs f32: 1.0002441 2.0 -3.0 0.5
; given %ys f32: 1.0002441 5.0 7.0 0.25
; given %zs f32: -1.0 1.0 4.0 -8.0
; expect %fma f32: 0.00048834085 11.0 -17.0 -7.875
; expect %fmuladd f32: 0.0 7.0 25.0 -1.5
define amdgpu_kernel void @products(ptr %xs, ptr %ys, ptr %zs, ptr %fma, ptr %fmuladd) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %fma.result = call float @llvm.fma.f32(float %x, float %y, float %z)
  call void @put.f32(ptr %fma, float %fma.result)
  %fmuladd.result = call float @llvm.fmuladd.f32(float %z, float %y, float %x)
  call void @put.f32(ptr %fmuladd, float %fmuladd.result)
  ret void
}

; given %xs f32: 2.0 -12.75 0.1875 -0.0
; given %ns i32: 200 -2 -140 3
; expect %sqrt f32: 1.4142135 nan 0.4330127 -0.0
; expect %ldexp f32: inf -3.1875 1.35e-43 -0.0
; expect %mantissa f32: 0.5 -0.796875 0.75 -0.0
; expect %exponent i32: 2 4 -2 0
; expect %fraction f32: 0.0 -0.75 0.1875 -0.0
; expect %whole f32: 2.0 -12.0 0.0 -0.0
define amdgpu_kernel void @roots_and_parts(
    ptr %xs, ptr %ns, ptr %sqrt, ptr %ldexp, ptr %mantissa, ptr %exponent, ptr %fraction,
    ptr %whole) {
  %x = call float @get.f32(ptr %xs)
  %n = call i32 @get.i32(ptr %ns)
  %sqrt.result = call float @llvm.sqrt.f32(float %x)
  call void @put.f32(ptr %sqrt, float %sqrt.result)
  %ldexp.result = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  call void @put.f32(ptr %ldexp, float %ldexp.result)
  %frexp = call { float, i32 } @llvm.frexp.f32.i32(float %x)
  %mantissa.result = extractvalue { float, i32 } %frexp, 0
  call void @put.f32(ptr %mantissa, float %mantissa.result)
  %exponent.result = extractvalue { float, i32 } %frexp, 1
  call void @put.i32(ptr %exponent, i32 %exponent.result)
  %modf = call { float, float } @llvm.modf.f32(float %x)
  %fraction.result = extractvalue { float, float } %modf, 0
  call void @put.f32(ptr %fraction, float %fraction.result)
  %whole.result = extractvalue { float, float } %modf, 1
  call void @put.f32(ptr %whole, float %whole.result)
  ret void
}

; Between them, the four masks spell the number of the bit for each class.
;; grid = [9]
;; workgroup = [9]
; given %xs f32: nan -inf -1.0 -1e-40 -0.0 0.0 1e-40 1.0 inf
; expect %bit0 i8: 1 0 1 0 1 0 1 0 1
; expect %bit1 i8: 0 1 1 0 0 1 1 0 0
; expect %bit2 i8: 0 0 0 1 1 1 1 0 0
; expect %bit3 i8: 0 0 0 0 0 0 0 1 1
define amdgpu_kernel void @classes(ptr %xs, ptr %bit0, ptr %bit1, ptr %bit2, ptr %bit3) {
  %x = call float @get.f32(ptr %xs)
  %bit0.result = call i1 @llvm.is.fpclass.f32(float %x, i32 u0x2aa)
  call void @put.i1(ptr %bit0, i1 %bit0.result)
  %bit1.result = call i1 @llvm.is.fpclass.f32(float %x, i32 u0xcc)
  call void @put.i1(ptr %bit1, i1 %bit1.result)
  %bit2.result = call i1 @llvm.is.fpclass.f32(float %x, i32 u0xf0)
  call void @put.i1(ptr %bit2, i1 %bit2.result)
  %bit3.result = call i1 @llvm.is.fpclass.f32(float %x, i32 u0x300)
  call void @put.i1(ptr %bit3, i1 %bit3.result)
  ret void
}

; given %xs f32: 2049.0 2051.0 -2049.5 100000.0
; given %bitss u16: 0x3c00 0xc500 1 0x7c00
; expect %up f16: 2050.0 2052.0 -2048.0 inf
; expect %down f16: 2048.0 2050.0 -2050.0 65504.0
; expect %toward.zero f16: 2048.0 2050.0 -2048.0 65504.0
; expect %to.fp16 u16: 0x6800 0x6802 0xe801 0x7c00
; expect %from.fp16 f32: 1.0 -5.0 5.9604645e-08 inf
define amdgpu_kernel void @halves(
    ptr %xs, ptr %bitss, ptr %up, ptr %down, ptr %toward.zero, ptr %to.fp16, ptr %from.fp16) {
  %x = call float @get.f32(ptr %xs)
  %bits = call i16 @get.i16(ptr %bitss)
  %up.result = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  call void @put.f16(ptr %up, half %up.result)
  %down.result = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.downward")
  call void @put.f16(ptr %down, half %down.result)
  %toward.zero.result = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.towardzero")
  call void @put.f16(ptr %toward.zero, half %toward.zero.result)
  %to.fp16.result = call i16 @llvm.convert.to.fp16.f32(float %x)
  call void @put.i16(ptr %to.fp16, i16 %to.fp16.result)
  %from.fp16.result = call float @llvm.convert.from.fp16.f32(i16 %bits)
  call void @put.f32(ptr %from.fp16, float %from.fp16.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal float @get.f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  %value = load float, ptr %at
  ret float %value
}

define internal i16 @get.i16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i16, ptr %array, i32 %lane
  %value = load i16, ptr %at
  ret i16 %value
}

define internal i32 @get.i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  %value = load i32, ptr %at
  ret i32 %value
}

define internal void @put.f16(ptr %array, half %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr half, ptr %array, i32 %lane
  store half %value, ptr %at
  ret void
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

define internal void @put.i16(ptr %array, i16 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i16, ptr %array, i32 %lane
  store i16 %value, ptr %at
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
