; The matrix instructions that came with CDNA 3 and 4.
;
; Each lane loads its registers from lists that repeat with periods of 13, 11 and 7, so that a
; misplaced element changes the product. A result is given by its first elements and the digest of
; all lanes. It is A * B + C, which is exact here, in the layout that AMD's Matrix Instruction
; Calculator gives. It does not list the shapes of gfx950, whose layout is taken to be that of CDNA
; 3 with twice as much of the inner dimension in each lane.
target triple = "amdgcn-amd-amdhsa"

;; grid = [64]
;; workgroup = [64]
; with gfx942
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 -20 3000 0 -7 100000 5
; expect %d16x16x32 i32: 35632 39378 -44039 11022
; expect %d16x16x32[..1024] sha256: 694c1f0b2e325b96
; expect %d32x32x16 i32: 19837 33030 -32785 -21616
; expect %d32x32x16[..4096] sha256: e98d1619f4a9810a
define amdgpu_kernel void @eight_bytes(ptr %as, ptr %bs, ptr %cs, ptr %d16x16x32, ptr %d32x32x16) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i64, ptr %as, i32 %lane
  %a = load i64, ptr %a.at
  %b.at = getelementptr i64, ptr %bs, i32 %lane
  %b = load i64, ptr %b.at
  %c4 = call <4 x i32> @get.v4i32(ptr %cs)
  %d16x16x32.result = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 %a, i64 %b, <4 x i32> %c4, i32 0, i32 0, i32 0)
  call void @put.v4i32(ptr %d16x16x32, <4 x i32> %d16x16x32.result)
  %c16 = call <16 x i32> @get.v16i32(ptr %cs)
  %d32x32x16.result = call <16 x i32> @llvm.amdgcn.mfma.i32.32x32x16.i8(i64 %a, i64 %b, <16 x i32> %c16, i32 0, i32 0, i32 0)
  call void @put.v16i32(ptr %d32x32x16, <16 x i32> %d32x32x16.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx942
; given %as f32: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f32: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d16x16x8 f32: 14.5 12.5 26.5 0.5
; expect %d16x16x8[..1024] sha256: ddbe722e1f1e60a2
; expect %d32x32x4 f32: 15.5 3.5 22.75 15.0
; expect %d32x32x4[..4096] sha256: 55cc88fdf60a1331
define amdgpu_kernel void @short_floats(ptr %as, ptr %bs, ptr %cs, ptr %d16x16x8, ptr %d32x32x4) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x float>, ptr %as, i32 %lane
  %a = load <2 x float>, ptr %a.at
  %b.at = getelementptr <2 x float>, ptr %bs, i32 %lane
  %b = load <2 x float>, ptr %b.at
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d16x16x8.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x8.xf32(<2 x float> %a, <2 x float> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x8, <4 x float> %d16x16x8.result)
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d32x32x4.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x4.xf32(<2 x float> %a, <2 x float> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x4, <16 x float> %d32x32x4.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx942
; given %as u8: 56 192 68 60 184 64 0 188 66 52 196 58 72
; given %bs u8: 64 60 184 68 194 0 56 190 70 52 192
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d16x16x32.fp8.fp8 f32: 21.390625 -28.09375 42.0625 -5.265625
; expect %d16x16x32.fp8.fp8[..1024] sha256: 9c06e159ceaddeab
; expect %d16x16x32.fp8.bf8 f32: 23.15625 -27.8125 42.9375 -4.546875
; expect %d16x16x32.fp8.bf8[..1024] sha256: ab78e1cf1e729184
; expect %d16x16x32.bf8.fp8 f32: 22.890625 -33.46875 48.375 -3.265625
; expect %d16x16x32.bf8.fp8[..1024] sha256: e9d6be17297f871e
; expect %d16x16x32.bf8.bf8 f32: 25.9375 -33.28125 50.46875 -1.671875
; expect %d16x16x32.bf8.bf8[..1024] sha256: ae65cd905818b4f2
define amdgpu_kernel void @floats_of_8_bits_16x16x32(
    ptr %as, ptr %bs, ptr %cs, ptr %d16x16x32.fp8.fp8, ptr %d16x16x32.fp8.bf8,
    ptr %d16x16x32.bf8.fp8, ptr %d16x16x32.bf8.bf8) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i64, ptr %as, i32 %lane
  %a = load i64, ptr %a.at
  %b.at = getelementptr i64, ptr %bs, i32 %lane
  %b = load i64, ptr %b.at
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d16x16x32.fp8.fp8.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.fp8.fp8(i64 %a, i64 %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x32.fp8.fp8, <4 x float> %d16x16x32.fp8.fp8.result)
  %d16x16x32.fp8.bf8.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.fp8.bf8(i64 %a, i64 %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x32.fp8.bf8, <4 x float> %d16x16x32.fp8.bf8.result)
  %d16x16x32.bf8.fp8.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf8.fp8(i64 %a, i64 %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x32.bf8.fp8, <4 x float> %d16x16x32.bf8.fp8.result)
  %d16x16x32.bf8.bf8.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf8.bf8(i64 %a, i64 %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x32.bf8.bf8, <4 x float> %d16x16x32.bf8.bf8.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx942
; given %as u8: 56 192 68 60 184 64 0 188 66 52 196 58 72
; given %bs u8: 64 60 184 68 194 0 56 190 70 52 192
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d32x32x16.fp8.fp8 f32: 12.46875 -25.09375 34.78125 -1.921875
; expect %d32x32x16.fp8.fp8[..4096] sha256: 732d7ead42f3951d
; expect %d32x32x16.fp8.bf8 f32: 12.0 -24.625 34.78125 -0.78125
; expect %d32x32x16.fp8.bf8[..4096] sha256: 813eb4ea31c1703f
; expect %d32x32x16.bf8.fp8 f32: 12.96875 -28.1875 38.9375 2.390625
; expect %d32x32x16.bf8.fp8[..4096] sha256: 3da35cd21aa92434
; expect %d32x32x16.bf8.bf8 f32: 11.8125 -28.4375 40.03125 5.5
; expect %d32x32x16.bf8.bf8[..4096] sha256: b7c29b6beef53419
define amdgpu_kernel void @floats_of_8_bits_32x32x16(
    ptr %as, ptr %bs, ptr %cs, ptr %d32x32x16.fp8.fp8, ptr %d32x32x16.fp8.bf8,
    ptr %d32x32x16.bf8.fp8, ptr %d32x32x16.bf8.bf8) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i64, ptr %as, i32 %lane
  %a = load i64, ptr %a.at
  %b.at = getelementptr i64, ptr %bs, i32 %lane
  %b = load i64, ptr %b.at
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d32x32x16.fp8.fp8.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.fp8.fp8(i64 %a, i64 %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x16.fp8.fp8, <16 x float> %d32x32x16.fp8.fp8.result)
  %d32x32x16.fp8.bf8.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.fp8.bf8(i64 %a, i64 %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x16.fp8.bf8, <16 x float> %d32x32x16.fp8.bf8.result)
  %d32x32x16.bf8.fp8.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.bf8.fp8(i64 %a, i64 %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x16.bf8.fp8, <16 x float> %d32x32x16.bf8.fp8.result)
  %d32x32x16.bf8.bf8.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.bf8.bf8(i64 %a, i64 %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x16.bf8.bf8, <16 x float> %d32x32x16.bf8.bf8.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %as f16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d16x16x32 f32: 41.0 83.25 27.75 35.5
; expect %d16x16x32[..1024] sha256: 4fa584eaa098f53d
; expect %d32x32x16 f32: 15.5 42.25 29.0 3.5
; expect %d32x32x16[..4096] sha256: d3d6f7f7708a12a7
define amdgpu_kernel void @eight_halves(ptr %as, ptr %bs, ptr %cs, ptr %d16x16x32, ptr %d32x32x16) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <8 x half>, ptr %as, i32 %lane
  %a = load <8 x half>, ptr %a.at
  %b.at = getelementptr <8 x half>, ptr %bs, i32 %lane
  %b = load <8 x half>, ptr %b.at
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d16x16x32.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.f16(<8 x half> %a, <8 x half> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x32, <4 x float> %d16x16x32.result)
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d32x32x16.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %a, <8 x half> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x16, <16 x float> %d32x32x16.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %as bf16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs bf16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d16x16x32 f32: 41.0 83.25 27.75 35.5
; expect %d16x16x32[..1024] sha256: 4fa584eaa098f53d
; expect %d32x32x16 f32: 15.5 42.25 29.0 3.5
; expect %d32x32x16[..4096] sha256: d3d6f7f7708a12a7
define amdgpu_kernel void @eight_bfloats(
    ptr %as, ptr %bs, ptr %cs, ptr %d16x16x32, ptr %d32x32x16) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <8 x bfloat>, ptr %as, i32 %lane
  %a = load <8 x bfloat>, ptr %a.at
  %b.at = getelementptr <8 x bfloat>, ptr %bs, i32 %lane
  %b = load <8 x bfloat>, ptr %b.at
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d16x16x32.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf16(<8 x bfloat> %a, <8 x bfloat> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x32, <4 x float> %d16x16x32.result)
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d32x32x16.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.bf16(<8 x bfloat> %a, <8 x bfloat> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x16, <16 x float> %d32x32x16.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 -20 3000 0 -7 100000 5
; expect %d16x16x64 i32: 23542 -33840 -11042 -8654
; expect %d16x16x64[..1024] sha256: 3a5f385fc5b351a1
; expect %d32x32x32 i32: 51451 4812 21662 -30517
; expect %d32x32x32[..4096] sha256: 2d0de0e0a0555ebc
define amdgpu_kernel void @sixteen_bytes(
    ptr %as, ptr %bs, ptr %cs, ptr %d16x16x64, ptr %d32x32x32) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <4 x i32>, ptr %as, i32 %lane
  %a = load <4 x i32>, ptr %a.at
  %b.at = getelementptr <4 x i32>, ptr %bs, i32 %lane
  %b = load <4 x i32>, ptr %b.at
  %c4 = call <4 x i32> @get.v4i32(ptr %cs)
  %d16x16x64.result = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x64.i8(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c4, i32 0, i32 0, i32 0)
  call void @put.v4i32(ptr %d16x16x64, <4 x i32> %d16x16x64.result)
  %c16 = call <16 x i32> @get.v16i32(ptr %cs)
  %d32x32x32.result = call <16 x i32> @llvm.amdgcn.mfma.i32.32x32x32.i8(<4 x i32> %a, <4 x i32> %b, <16 x i32> %c16, i32 0, i32 0, i32 0)
  call void @put.v16i32(ptr %d32x32x32, <16 x i32> %d32x32x32.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal <16 x float> @get.v16f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <16 x float>, ptr %array, i32 %lane
  %value = load <16 x float>, ptr %at
  ret <16 x float> %value
}

define internal <16 x i32> @get.v16i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <16 x i32>, ptr %array, i32 %lane
  %value = load <16 x i32>, ptr %at
  ret <16 x i32> %value
}

define internal <4 x float> @get.v4f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr %array, i32 %lane
  %value = load <4 x float>, ptr %at
  ret <4 x float> %value
}

define internal <4 x i32> @get.v4i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  %value = load <4 x i32>, ptr %at
  ret <4 x i32> %value
}

define internal void @put.v16f32(ptr %array, <16 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <16 x float>, ptr %array, i32 %lane
  store <16 x float> %value, ptr %at
  ret void
}

define internal void @put.v16i32(ptr %array, <16 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <16 x i32>, ptr %array, i32 %lane
  store <16 x i32> %value, ptr %at
  ret void
}

define internal void @put.v4f32(ptr %array, <4 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr %array, i32 %lane
  store <4 x float> %value, ptr %at
  ret void
}

define internal void @put.v4i32(ptr %array, <4 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  store <4 x i32> %value, ptr %at
  ret void
}
