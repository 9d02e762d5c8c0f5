; Dot products within a lane. The values follow the pseudocode of the RDNA 3, RDNA 4 and CDNA 4 ISA
; manuals, and AMDGPUUsage for the signs and the clamp. Every float sum is exact, so its order does
; not matter.
target triple = "amdgcn-amd-amdhsa"

; with gfx906
; given %xs u16: 0x7304 0x81f2 0x7777 0x7f7f 0x8888 0x8888 0xffff 0xffff
; given %ys u16: 0xa7f8 0x5e6 0x7374 0x7172 0x7777 0x7777 0xfcfb 0xfefd
; given %zs u32: 100 0x7fffffc0 0x80000010 0xfffffff0
; expect %signed i32: -712277584 -295670726 276782720 1016
; expect %signed.clamped i32: -712277584 2147483647 -2147483648 1016
; expect %unsigned u32: 0x4e7581b0 0xee606c3a 0xff6d5e80 0xfbf603f8
; expect %unsigned.clamped u32: 0x4e7581b0 0xee606c3a 0xff6d5e80 0xffffffff
define amdgpu_kernel void @integers_of_16_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %signed, ptr %signed.clamped, ptr %unsigned,
    ptr %unsigned.clamped) {
  %x = call <2 x i16> @get.v2i16(ptr %xs)
  %y = call <2 x i16> @get.v2i16(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %signed.result = call i32 @llvm.amdgcn.sdot2(<2 x i16> %x, <2 x i16> %y, i32 %z, i1 false)
  call void @put.i32(ptr %signed, i32 %signed.result)
  %signed.clamped.result = call i32 @llvm.amdgcn.sdot2(<2 x i16> %x, <2 x i16> %y, i32 %z, i1 true)
  call void @put.i32(ptr %signed.clamped, i32 %signed.clamped.result)
  %unsigned.result = call i32 @llvm.amdgcn.udot2(<2 x i16> %x, <2 x i16> %y, i32 %z, i1 false)
  call void @put.i32(ptr %unsigned, i32 %unsigned.result)
  %unsigned.clamped.result = call i32 @llvm.amdgcn.udot2(<2 x i16> %x, <2 x i16> %y, i32 %z, i1 true)
  call void @put.i32(ptr %unsigned.clamped, i32 %unsigned.clamped.result)
  ret void
}

; with gfx906
; given %xs u32: 0x81f27304 0x7f7f7777 0x88888888 0xffffffff
; given %ys u32: 0x5e6a7f8 0x71727374 0x77777777 0xfefdfcfb
; given %zs u32: 100 0x7fffffc0 0x80000010 0xfffffff0
; expect %signed i32: -10438 -2147427394 2147426544 -2
; expect %signed.clamped i32: -10438 2147483647 -2147483648 -2
; expect %unsigned u32: 0x12b3a 0x8000dbbe 0x8000fcf0 0x3edfe
; expect %unsigned.clamped u32: 0x12b3a 0x8000dbbe 0x8000fcf0 0xffffffff
define amdgpu_kernel void @integers_of_8_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %signed, ptr %signed.clamped, ptr %unsigned,
    ptr %unsigned.clamped) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %signed.result = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %signed, i32 %signed.result)
  %signed.clamped.result = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 %y, i32 %z, i1 true)
  call void @put.i32(ptr %signed.clamped, i32 %signed.clamped.result)
  %unsigned.result = call i32 @llvm.amdgcn.udot4(i32 %x, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %unsigned, i32 %unsigned.result)
  %unsigned.clamped.result = call i32 @llvm.amdgcn.udot4(i32 %x, i32 %y, i32 %z, i1 true)
  call void @put.i32(ptr %unsigned.clamped, i32 %unsigned.clamped.result)
  ret void
}

; with gfx1100
; given %xs u32: 0x81f27304 0x7f7f7777 0x88888888 0xffffffff
; given %ys u32: 0x5e6a7f8 0x71727374 0x77777777 0xfefdfcfb
; given %zs u32: 100 0x7fffffc0 0x80000010 0xfffffff0
; expect %first i32: 16442 -2147427394 2147426544 -1026
; expect %second i32: -15814 -2147427394 -2147418896 -3586
; expect %both.clamped i32: -10438 2147483647 -2147483648 -2
; expect %signed i32: -10438 -2147427394 2147426544 -2
define amdgpu_kernel void @mixed_signs_of_8_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %first, ptr %second, ptr %both.clamped, ptr %signed) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %first.result = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %x, i1 false, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %first, i32 %first.result)
  %second.result = call i32 @llvm.amdgcn.sudot4(i1 false, i32 %x, i1 true, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %second, i32 %second.result)
  %both.clamped.result = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %x, i1 true, i32 %y, i32 %z, i1 true)
  call void @put.i32(ptr %both.clamped, i32 %both.clamped.result)
  %signed.result = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %signed, i32 %signed.result)
  ret void
}

; with gfx906
; given %xs u32: 0x81f27304 0x7f7f7777 0x88888888 0xffffffff
; given %ys u32: 0x5e6a7f8 0x71727374 0x77777777 0xfefdfcfb
; given %zs u32: 100 0x7fffffc0 0x80000010 0xfffffff0
; expect %signed i32: 66 -2147483470 2147483216 2
; expect %signed.clamped i32: 66 2147483647 -2147483648 2
; expect %unsigned u32: 0x1c2 0x800000e2 0x800001d0 0x662
; expect %unsigned.clamped u32: 0x1c2 0x800000e2 0x800001d0 0xffffffff
define amdgpu_kernel void @integers_of_4_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %signed, ptr %signed.clamped, ptr %unsigned,
    ptr %unsigned.clamped) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %signed.result = call i32 @llvm.amdgcn.sdot8(i32 %x, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %signed, i32 %signed.result)
  %signed.clamped.result = call i32 @llvm.amdgcn.sdot8(i32 %x, i32 %y, i32 %z, i1 true)
  call void @put.i32(ptr %signed.clamped, i32 %signed.clamped.result)
  %unsigned.result = call i32 @llvm.amdgcn.udot8(i32 %x, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %unsigned, i32 %unsigned.result)
  %unsigned.clamped.result = call i32 @llvm.amdgcn.udot8(i32 %x, i32 %y, i32 %z, i1 true)
  call void @put.i32(ptr %unsigned.clamped, i32 %unsigned.clamped.result)
  ret void
}

; with gfx1100
; given %xs u32: 0x81f27304 0x7f7f7777 0x88888888 0xffffffff
; given %ys u32: 0x5e6a7f8 0x71727374 0x77777777 0xfefdfcfb
; given %zs u32: 100 0x7fffffc0 0x80000010 0xfffffff0
; expect %first i32: 226 -2147483470 2147483216 -126
; expect %second i32: 34 -2147483422 -2147483184 -286
; expect %both.clamped i32: 66 2147483647 -2147483648 2
; expect %signed i32: 66 -2147483470 2147483216 2
define amdgpu_kernel void @mixed_signs_of_4_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %first, ptr %second, ptr %both.clamped, ptr %signed) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %first.result = call i32 @llvm.amdgcn.sudot8(i1 true, i32 %x, i1 false, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %first, i32 %first.result)
  %second.result = call i32 @llvm.amdgcn.sudot8(i1 false, i32 %x, i1 true, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %second, i32 %second.result)
  %both.clamped.result = call i32 @llvm.amdgcn.sudot8(i1 true, i32 %x, i1 true, i32 %y, i32 %z, i1 true)
  call void @put.i32(ptr %both.clamped, i32 %both.clamped.result)
  %signed.result = call i32 @llvm.amdgcn.sdot8(i32 %x, i32 %y, i32 %z, i1 false)
  call void @put.i32(ptr %signed, i32 %signed.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; with gfx1100
; given %xs f16: 1.5 -2.0 0.25 8.0
; given %ys f16: 3.0 5.0 -6.0 0.5
; given %zs f32: 1000.125 -0.5
; given %ws f16: 7.0 -0.75
; expect %wide f32: 994.625 2.0
; expect %narrow f16: 1.5 1.75
define amdgpu_kernel void @halves(ptr %xs, ptr %ys, ptr %zs, ptr %wide, ptr %ws, ptr %narrow) {
  %x = call <2 x half> @get.v2f16(ptr %xs)
  %y = call <2 x half> @get.v2f16(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %wide.result = call float @llvm.amdgcn.fdot2(<2 x half> %x, <2 x half> %y, float %z, i1 false)
  call void @put.f32(ptr %wide, float %wide.result)
  %w = call half @get.f16(ptr %ws)
  %narrow.result = call half @llvm.amdgcn.fdot2.f16.f16(<2 x half> %x, <2 x half> %y, half %w)
  call void @put.f16(ptr %narrow, half %narrow.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; with gfx1100
; given %xs bf16: 1.5 -2.0 0.25 8.0
; given %ys bf16: 3.0 5.0 -6.0 0.5
; given %zs f32: 1000.125 -0.5
; given %ws bf16: 7.0 -0.75
; expect %wide f32: 994.625 2.0
; expect %narrow bf16: 1.5 1.75
define amdgpu_kernel void @bfloats(ptr %xs, ptr %ys, ptr %zs, ptr %wide, ptr %ws, ptr %narrow) {
  %x = call <2 x bfloat> @get.v2bf16(ptr %xs)
  %y = call <2 x bfloat> @get.v2bf16(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %wide.result = call float @llvm.amdgcn.fdot2.f32.bf16(<2 x bfloat> %x, <2 x bfloat> %y, float %z, i1 false)
  call void @put.f32(ptr %wide, float %wide.result)
  %w = call bfloat @get.bf16(ptr %ws)
  %narrow.result = call bfloat @llvm.amdgcn.fdot2.bf16.bf16(<2 x bfloat> %x, <2 x bfloat> %y, bfloat %w)
  call void @put.bf16(ptr %narrow, bfloat %narrow.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; with gfx950
; given %xs bf16: 1.5 -2.0 0.25 8.0
; given %ys bf16: 3.0 5.0 -6.0 0.5
; given %zs f32: 1000.125 -0.5
; expect %wide f32: 994.625 2.0
define amdgpu_kernel void @bfloats_on_cdna(ptr %xs, ptr %ys, ptr %zs, ptr %wide) {
  %x = call <2 x bfloat> @get.v2bf16(ptr %xs)
  %y = call <2 x bfloat> @get.v2bf16(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %wide.result = call float @llvm.amdgcn.fdot2c.f32.bf16(<2 x bfloat> %x, <2 x bfloat> %y, float %z, i1 false)
  call void @put.f32(ptr %wide, float %wide.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; with gfx1200
; given %xs u32: 0x3844b84a 0xc2403c35
; given %ys u32: 0x42c03e39 0x3448bc44
; given %zs f32: 0.5 -100.0
; expect %fp8.fp8 f32: 0.875 -93.6875
; expect %fp8.bf8 f32: -0.875 -82.875
; expect %bf8.fp8 f32: 6.375 -94.8125
; expect %bf8.bf8 f32: 0.75 -84.5
define amdgpu_kernel void @floats_of_8_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %fp8.fp8, ptr %fp8.bf8, ptr %bf8.fp8, ptr %bf8.bf8) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %fp8.fp8.result = call float @llvm.amdgcn.dot4.f32.fp8.fp8(i32 %x, i32 %y, float %z)
  call void @put.f32(ptr %fp8.fp8, float %fp8.fp8.result)
  %fp8.bf8.result = call float @llvm.amdgcn.dot4.f32.fp8.bf8(i32 %x, i32 %y, float %z)
  call void @put.f32(ptr %fp8.bf8, float %fp8.bf8.result)
  %bf8.fp8.result = call float @llvm.amdgcn.dot4.f32.bf8.fp8(i32 %x, i32 %y, float %z)
  call void @put.f32(ptr %bf8.fp8, float %bf8.fp8.result)
  %bf8.bf8.result = call float @llvm.amdgcn.dot4.f32.bf8.bf8(i32 %x, i32 %y, float %z)
  call void @put.f32(ptr %bf8.bf8, float %bf8.bf8.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal bfloat @get.bf16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr bfloat, ptr %array, i32 %lane
  %value = load bfloat, ptr %at
  ret bfloat %value
}

define internal half @get.f16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr half, ptr %array, i32 %lane
  %value = load half, ptr %at
  ret half %value
}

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

define internal <2 x bfloat> @get.v2bf16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x bfloat>, ptr %array, i32 %lane
  %value = load <2 x bfloat>, ptr %at
  ret <2 x bfloat> %value
}

define internal <2 x half> @get.v2f16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x half>, ptr %array, i32 %lane
  %value = load <2 x half>, ptr %at
  ret <2 x half> %value
}

define internal <2 x i16> @get.v2i16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i16>, ptr %array, i32 %lane
  %value = load <2 x i16>, ptr %at
  ret <2 x i16> %value
}

define internal void @put.bf16(ptr %array, bfloat %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr bfloat, ptr %array, i32 %lane
  store bfloat %value, ptr %at
  ret void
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

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}
