; Conversions that pack or unpack. The values follow the pseudocode of the RDNA 3, RDNA 4 and CDNA 4
; ISA manuals. fp8 has 4 bits of exponent and 3 of mantissa, and bf8 has 5 and 2.
target triple = "amdgcn-amd-amdhsa"

; given %xs f32: 0.3 -0.7 2.0 2051.9
; given %ys f32: -1.5 0.9 0.001 -1000000.0
; expect %rtz f16: 0.2998 -1.5 -0.6997 0.9 2.0 0.000999 2050.0 -65504.0
; expect %snorm i16: 9830 -32767 -22937 29490 32767 33 32767 -32767
; expect %unorm u16: 0x4ccd 0 0 0xe665 0xffff 66 0xffff 0
define amdgpu_kernel void @pairs_of_floats(ptr %xs, ptr %ys, ptr %rtz, ptr %snorm, ptr %unorm) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %rtz.result = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %x, float %y)
  call void @put.v2f16(ptr %rtz, <2 x half> %rtz.result)
  %snorm.result = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float %x, float %y)
  call void @put.v2i16(ptr %snorm, <2 x i16> %snorm.result)
  %unorm.result = call <2 x i16> @llvm.amdgcn.cvt.pknorm.u16(float %x, float %y)
  call void @put.v2i16(ptr %unorm, <2 x i16> %unorm.result)
  ret void
}

; given %xs i32: 1 -1 40000 -40000
; given %ys i32: 2 70000 -32768 32767
; expect %signed i16: 1 2 -1 32767 32767 -32768 -32768 32767
; expect %unsigned u16: 1 2 0xffff 0xffff 0x9c40 0xffff 0xffff 0x7fff
define amdgpu_kernel void @pairs_of_integers(ptr %xs, ptr %ys, ptr %signed, ptr %unsigned) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %signed.result = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 %x, i32 %y)
  call void @put.v2i16(ptr %signed, <2 x i16> %signed.result)
  %unsigned.result = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 %x, i32 %y)
  call void @put.v2i16(ptr %unsigned, <2 x i16> %unsigned.result)
  ret void
}

; given %xs f32: 7.0 300.0 -5.0 128.0
; given %places u32: 0 1 2 7
; given %nibbles u32: 1 7 8 31
; expect %byte u32: 0x11223307 0x1122ff44 0x11003344 0x80223344
; expect %offset f32: 0.0625 0.4375 -0.5 -0.0625
define amdgpu_kernel void @bytes_and_nibbles(
    ptr %xs, ptr %places, ptr %nibbles, ptr %byte, ptr %offset) {
  %x = call float @get.f32(ptr %xs)
  %place = call i32 @get.i32(ptr %places)
  %nibble = call i32 @get.i32(ptr %nibbles)
  %byte.result = call i32 @llvm.amdgcn.cvt.pk.u8.f32(float %x, i32 %place, i32 u0x11223344)
  call void @put.i32(ptr %byte, i32 %byte.result)
  %offset.result = call float @llvm.amdgcn.cvt.off.f32.i4(i32 %nibble)
  call void @put.f32(ptr %offset, float %offset.result)
  ret void
}

; The biases are 8 and 16, and 0x80 is the only NaN.
; with gfx942
; given %xs u32: 0x7e38c401 0x80b54a7b 0x3fc1140 0x5d0890ff
; expect %fp8 f32: -1.5 2.5 0.017578125 -0.015625
; expect %fp8.pair f32: 0.5 224.0 -0.40625 nan -192.0 0.0029296875 0.0078125 13.0
; expect %bf8 f32: 0.25 -0.15625 -32768.0 6.1035156e-05
; expect %bf8.pair f32: 7.6293945e-06 -2.0 28672.0 6.0 1.0 0.00030517578 -57344.0 -0.00024414062
define amdgpu_kernel void @from_cdna3_bytes(
    ptr %xs, ptr %fp8, ptr %fp8.pair, ptr %bf8, ptr %bf8.pair) {
  %x = call i32 @get.i32(ptr %xs)
  %fp8.result = call float @llvm.amdgcn.cvt.f32.fp8(i32 %x, i32 1)
  call void @put.f32(ptr %fp8, float %fp8.result)
  %fp8.pair.result = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %x, i1 true)
  call void @put.v2f32(ptr %fp8.pair, <2 x float> %fp8.pair.result)
  %bf8.result = call float @llvm.amdgcn.cvt.f32.bf8(i32 %x, i32 2)
  call void @put.f32(ptr %bf8, float %bf8.result)
  %bf8.pair.result = call <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32 %x, i1 false)
  call void @put.v2f32(ptr %bf8.pair, <2 x float> %bf8.pair.result)
  ret void
}

; Ties go to even, and the other half of the word stays.
; with gfx942
; given %xs f32: 1.0 1.0625 -13.0 0.004
; given %ys f32: -2.5 1.375 200.0 0.3
; expect %fp8 u32: 0x1122ca40 0x11224340 0x11227cdd 0x11223204
; expect %bf8 u32: 0xc5403344 0x42403344 0x5ece3344 0x39203344
define amdgpu_kernel void @to_cdna3_bytes(ptr %xs, ptr %ys, ptr %fp8, ptr %bf8) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %fp8.result = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float %x, float %y, i32 u0x11223344, i1 false)
  call void @put.i32(ptr %fp8, i32 %fp8.result)
  %bf8.result = call i32 @llvm.amdgcn.cvt.pk.bf8.f32(float %x, float %y, i32 u0x11223344, i1 true)
  call void @put.i32(ptr %bf8, i32 %bf8.result)
  ret void
}

; The biases are 7 and 15, and 0x80 is -0.
; with gfx1200
; given %xs u32: 0x7e38c401 0x80b54a7b 0x3fc1140 0x5d0890ff
; expect %fp8 f32: -3.0 5.0 0.03515625 -0.03125
; expect %fp8.pair f32: 1.0 448.0 -0.8125 -0.0 -384.0 0.005859375 0.015625 26.0
; expect %bf8 f32: 0.5 -0.3125 -inf 0.00012207031
; expect %bf8.pair f32: 1.5258789e-05 -4.0 57344.0 12.0 2.0 0.00061035156 nan -0.00048828125
define amdgpu_kernel void @from_ocp_bytes(
    ptr %xs, ptr %fp8, ptr %fp8.pair, ptr %bf8, ptr %bf8.pair) {
  %x = call i32 @get.i32(ptr %xs)
  %fp8.result = call float @llvm.amdgcn.cvt.f32.fp8(i32 %x, i32 1)
  call void @put.f32(ptr %fp8, float %fp8.result)
  %fp8.pair.result = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %x, i1 true)
  call void @put.v2f32(ptr %fp8.pair, <2 x float> %fp8.pair.result)
  %bf8.result = call float @llvm.amdgcn.cvt.f32.bf8(i32 %x, i32 2)
  call void @put.f32(ptr %bf8, float %bf8.result)
  %bf8.pair.result = call <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32 %x, i1 false)
  call void @put.v2f32(ptr %bf8.pair, <2 x float> %bf8.pair.result)
  ret void
}

; Ties go to even, and the other half of the word stays.
; with gfx1200
; given %xs f32: 1.0 1.0625 -13.0 0.004
; given %ys f32: -2.5 1.375 200.0 0.3
; expect %fp8 u32: 0x1122c238 0x11223b38 0x112274d5 0x11222a02
; expect %bf8 u32: 0xc13c3344 0x3e3c3344 0x5aca3344 0x351c3344
define amdgpu_kernel void @to_ocp_bytes(ptr %xs, ptr %ys, ptr %fp8, ptr %bf8) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %fp8.result = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float %x, float %y, i32 u0x11223344, i1 false)
  call void @put.i32(ptr %fp8, i32 %fp8.result)
  %bf8.result = call i32 @llvm.amdgcn.cvt.pk.bf8.f32(float %x, float %y, i32 u0x11223344, i1 true)
  call void @put.i32(ptr %bf8, i32 %bf8.result)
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

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}

define internal void @put.v2f16(ptr %array, <2 x half> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x half>, ptr %array, i32 %lane
  store <2 x half> %value, ptr %at
  ret void
}

define internal void @put.v2f32(ptr %array, <2 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x float>, ptr %array, i32 %lane
  store <2 x float> %value, ptr %at
  ret void
}

define internal void @put.v2i16(ptr %array, <2 x i16> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i16>, ptr %array, i32 %lane
  store <2 x i16> %value, ptr %at
  ret void
}
