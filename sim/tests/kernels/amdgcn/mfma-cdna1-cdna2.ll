; The matrix instructions that came with CDNA 1 and 2.
;
; Each lane loads its registers from lists that repeat with periods of 13, 11 and 7, so that a
; misplaced element changes the product. A result is given by its first elements and the digest of
; all lanes. It is A * B + C, which is exact here, in the layout that AMD's Matrix Instruction
; Calculator gives.
target triple = "amdgcn-amd-amdhsa"

;; grid = [64]
;; workgroup = [64]
; with gfx90a
; given %as f32: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f32: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d32x32x1 f32: 12.0 -24.0 36.5 1.0
; expect %d32x32x1[..8192] sha256: c872df761316e92b
; expect %d16x16x1 f32: 12.0 -24.0 36.5 1.0
; expect %d16x16x1[..4096] sha256: 1393bf562afae074
; expect %d4x4x1 f32: 12.0 -24.0 36.5 1.0
; expect %d4x4x1[..1024] sha256: f7cbacff78bacebb
; expect %d32x32x2 f32: 24.0 -42.0 36.5 10.0
; expect %d32x32x2[..4096] sha256: 54da6c5c48240827
; expect %d16x16x4 f32: 23.25 -41.75 34.0 10.5
; expect %d16x16x4[..1024] sha256: b6beddb64adf4de1
define amdgpu_kernel void @floats(
    ptr %as, ptr %bs, ptr %cs, ptr %d32x32x1, ptr %d16x16x1, ptr %d4x4x1, ptr %d32x32x2,
    ptr %d16x16x4) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr float, ptr %as, i32 %lane
  %a = load float, ptr %a.at
  %b.at = getelementptr float, ptr %bs, i32 %lane
  %b = load float, ptr %b.at
  %c32 = call <32 x float> @get.v32f32(ptr %cs)
  %d32x32x1.result = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float %a, float %b, <32 x float> %c32, i32 0, i32 0, i32 0)
  call void @put.v32f32(ptr %d32x32x1, <32 x float> %d32x32x1.result)
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d16x16x1.result = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x1f32(float %a, float %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d16x16x1, <16 x float> %d16x16x1.result)
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d4x4x1.result = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d4x4x1, <4 x float> %d4x4x1.result)
  %d32x32x2.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a, float %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x2, <16 x float> %d32x32x2.result)
  %d16x16x4.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %a, float %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x4, <4 x float> %d16x16x4.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx90a
; given %as f16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d32x32x4 f32: 8.5 -30.0 47.5 10.0
; expect %d32x32x4[..8192] sha256: 61dffdebc6bda4cb
; expect %d16x16x4 f32: 8.5 -30.0 47.5 10.0
; expect %d16x16x4[..4096] sha256: 123dfa2d7c8edf0c
; expect %d4x4x4 f32: 8.5 -30.0 47.5 10.0
; expect %d4x4x4[..1024] sha256: 256ed56d61380e20
; expect %d32x32x8 f32: 6.5 -3.25 65.5 4.75
; expect %d32x32x8[..4096] sha256: 9f089f368bf1f99c
; expect %d16x16x16 f32: -12.5 -10.25 54.0 12.75
; expect %d16x16x16[..1024] sha256: 7e835cd06a8c1f9f
define amdgpu_kernel void @halves(
    ptr %as, ptr %bs, ptr %cs, ptr %d32x32x4, ptr %d16x16x4, ptr %d4x4x4, ptr %d32x32x8,
    ptr %d16x16x16) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <4 x half>, ptr %as, i32 %lane
  %a = load <4 x half>, ptr %a.at
  %b.at = getelementptr <4 x half>, ptr %bs, i32 %lane
  %b = load <4 x half>, ptr %b.at
  %c32 = call <32 x float> @get.v32f32(ptr %cs)
  %d32x32x4.result = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half> %a, <4 x half> %b, <32 x float> %c32, i32 0, i32 0, i32 0)
  call void @put.v32f32(ptr %d32x32x4, <32 x float> %d32x32x4.result)
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d16x16x4.result = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x4f16(<4 x half> %a, <4 x half> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d16x16x4, <16 x float> %d16x16x4.result)
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d4x4x4.result = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %a, <4 x half> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d4x4x4, <4 x float> %d4x4x4.result)
  %d32x32x8.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %a, <4 x half> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x8, <16 x float> %d32x32x8.result)
  %d16x16x16.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x16, <4 x float> %d16x16x16.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx908
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 -20 3000 0 -7 100000 5
; expect %d32x32x4 i32: 27828 487 17623 -16311
; expect %d32x32x4[..8192] sha256: 42011b4ded2d4533
; expect %d16x16x4 i32: 27828 487 17623 -16311
; expect %d16x16x4[..4096] sha256: 412946bc3c776c1c
; expect %d4x4x4 i32: 27828 487 17623 -16311
; expect %d4x4x4[..1024] sha256: cd588dbff37c62ba
; expect %d32x32x8 i32: 14451 13512 18435 -12689
; expect %d32x32x8[..4096] sha256: 52af7174ec463dab
; expect %d16x16x16 i32: 27248 -7670 23078 -23708
; expect %d16x16x16[..1024] sha256: a4970a43d4e8b6b1
define amdgpu_kernel void @bytes(
    ptr %as, ptr %bs, ptr %cs, ptr %d32x32x4, ptr %d16x16x4, ptr %d4x4x4, ptr %d32x32x8,
    ptr %d16x16x16) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr %as, i32 %lane
  %a = load i32, ptr %a.at
  %b.at = getelementptr i32, ptr %bs, i32 %lane
  %b = load i32, ptr %b.at
  %c32 = call <32 x i32> @get.v32i32(ptr %cs)
  %d32x32x4.result = call <32 x i32> @llvm.amdgcn.mfma.i32.32x32x4i8(i32 %a, i32 %b, <32 x i32> %c32, i32 0, i32 0, i32 0)
  call void @put.v32i32(ptr %d32x32x4, <32 x i32> %d32x32x4.result)
  %c16 = call <16 x i32> @get.v16i32(ptr %cs)
  %d16x16x4.result = call <16 x i32> @llvm.amdgcn.mfma.i32.16x16x4i8(i32 %a, i32 %b, <16 x i32> %c16, i32 0, i32 0, i32 0)
  call void @put.v16i32(ptr %d16x16x4, <16 x i32> %d16x16x4.result)
  %c4 = call <4 x i32> @get.v4i32(ptr %cs)
  %d4x4x4.result = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 %a, i32 %b, <4 x i32> %c4, i32 0, i32 0, i32 0)
  call void @put.v4i32(ptr %d4x4x4, <4 x i32> %d4x4x4.result)
  %d32x32x8.result = call <16 x i32> @llvm.amdgcn.mfma.i32.32x32x8i8(i32 %a, i32 %b, <16 x i32> %c16, i32 0, i32 0, i32 0)
  call void @put.v16i32(ptr %d32x32x8, <16 x i32> %d32x32x8.result)
  %d16x16x16.result = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x16i8(i32 %a, i32 %b, <4 x i32> %c4, i32 0, i32 0, i32 0)
  call void @put.v4i32(ptr %d16x16x16, <4 x i32> %d16x16x16.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx908
; given %as bf16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs bf16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d32x32x2 f32: 10.0 -13.5 31.5 1.0
; expect %d32x32x2[..8192] sha256: d99ae0c0fc282e08
; expect %d16x16x2 f32: 10.0 -13.5 31.5 1.0
; expect %d16x16x2[..4096] sha256: be3b49d2041961fb
; expect %d4x4x2 f32: 10.0 -13.5 31.5 1.0
; expect %d4x4x2[..1024] sha256: 821c6bcf41da2f28
; expect %d32x32x4 f32: 15.5 3.5 22.75 15.0
; expect %d32x32x4[..4096] sha256: 55cc88fdf60a1331
; expect %d16x16x8 f32: 14.5 12.5 26.5 0.5
; expect %d16x16x8[..1024] sha256: ddbe722e1f1e60a2
define amdgpu_kernel void @two_bfloats(
    ptr %as, ptr %bs, ptr %cs, ptr %d32x32x2, ptr %d16x16x2, ptr %d4x4x2, ptr %d32x32x4,
    ptr %d16x16x8) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i16>, ptr %as, i32 %lane
  %a = load <2 x i16>, ptr %a.at
  %b.at = getelementptr <2 x i16>, ptr %bs, i32 %lane
  %b = load <2 x i16>, ptr %b.at
  %c32 = call <32 x float> @get.v32f32(ptr %cs)
  %d32x32x2.result = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x2bf16(<2 x i16> %a, <2 x i16> %b, <32 x float> %c32, i32 0, i32 0, i32 0)
  call void @put.v32f32(ptr %d32x32x2, <32 x float> %d32x32x2.result)
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d16x16x2.result = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x2bf16(<2 x i16> %a, <2 x i16> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d16x16x2, <16 x float> %d16x16x2.result)
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d4x4x2.result = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x2bf16(<2 x i16> %a, <2 x i16> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d4x4x2, <4 x float> %d4x4x2.result)
  %d32x32x4.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x4bf16(<2 x i16> %a, <2 x i16> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x4, <16 x float> %d32x32x4.result)
  %d16x16x8.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x8bf16(<2 x i16> %a, <2 x i16> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x8, <4 x float> %d16x16x8.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx90a
; given %as bf16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs bf16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d32x32x4 f32: 8.5 -30.0 47.5 10.0
; expect %d32x32x4[..8192] sha256: 61dffdebc6bda4cb
; expect %d16x16x4 f32: 8.5 -30.0 47.5 10.0
; expect %d16x16x4[..4096] sha256: 123dfa2d7c8edf0c
; expect %d4x4x4 f32: 8.5 -30.0 47.5 10.0
; expect %d4x4x4[..1024] sha256: 256ed56d61380e20
; expect %d32x32x8 f32: 6.5 -3.25 65.5 4.75
; expect %d32x32x8[..4096] sha256: 9f089f368bf1f99c
; expect %d16x16x16 f32: -12.5 -10.25 54.0 12.75
; expect %d16x16x16[..1024] sha256: 7e835cd06a8c1f9f
define amdgpu_kernel void @four_bfloats(
    ptr %as, ptr %bs, ptr %cs, ptr %d32x32x4, ptr %d16x16x4, ptr %d4x4x4, ptr %d32x32x8,
    ptr %d16x16x16) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <4 x i16>, ptr %as, i32 %lane
  %a = load <4 x i16>, ptr %a.at
  %b.at = getelementptr <4 x i16>, ptr %bs, i32 %lane
  %b = load <4 x i16>, ptr %b.at
  %c32 = call <32 x float> @get.v32f32(ptr %cs)
  %d32x32x4.result = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4bf16.1k(<4 x i16> %a, <4 x i16> %b, <32 x float> %c32, i32 0, i32 0, i32 0)
  call void @put.v32f32(ptr %d32x32x4, <32 x float> %d32x32x4.result)
  %c16 = call <16 x float> @get.v16f32(ptr %cs)
  %d16x16x4.result = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x4bf16.1k(<4 x i16> %a, <4 x i16> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d16x16x4, <16 x float> %d16x16x4.result)
  %c4 = call <4 x float> @get.v4f32(ptr %cs)
  %d4x4x4.result = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4bf16.1k(<4 x i16> %a, <4 x i16> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d4x4x4, <4 x float> %d4x4x4.result)
  %d32x32x8.result = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %a, <4 x i16> %b, <16 x float> %c16, i32 0, i32 0, i32 0)
  call void @put.v16f32(ptr %d32x32x8, <16 x float> %d32x32x8.result)
  %d16x16x16.result = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16bf16.1k(<4 x i16> %a, <4 x i16> %b, <4 x float> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f32(ptr %d16x16x16, <4 x float> %d16x16x16.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx90a
; given %as f64: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f64: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f64: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %d16x16x4 f64: 23.25 -26.5 19.25 22.0
; expect %d16x16x4[..2048] sha256: 2aa2cdb009a0b802
; expect %d4x4x4 f64: 23.25 -17.0 26.25 2.25
; expect %d4x4x4[..512] sha256: 1756cdf9e858617b
define amdgpu_kernel void @doubles(ptr %as, ptr %bs, ptr %cs, ptr %d16x16x4, ptr %d4x4x4) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr double, ptr %as, i32 %lane
  %a = load double, ptr %a.at
  %b.at = getelementptr double, ptr %bs, i32 %lane
  %b = load double, ptr %b.at
  %c4 = call <4 x double> @get.v4f64(ptr %cs)
  %d16x16x4.result = call <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double %a, double %b, <4 x double> %c4, i32 0, i32 0, i32 0)
  call void @put.v4f64(ptr %d16x16x4, <4 x double> %d16x16x4.result)
  %c1 = call double @get.f64(ptr %cs)
  %d4x4x4.result = call double @llvm.amdgcn.mfma.f64.4x4x4f64(double %a, double %b, double %c1, i32 0, i32 0, i32 0)
  call void @put.f64(ptr %d4x4x4, double %d4x4x4.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal double @get.f64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  %value = load double, ptr %at
  ret double %value
}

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

define internal <32 x float> @get.v32f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <32 x float>, ptr %array, i32 %lane
  %value = load <32 x float>, ptr %at
  ret <32 x float> %value
}

define internal <32 x i32> @get.v32i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <32 x i32>, ptr %array, i32 %lane
  %value = load <32 x i32>, ptr %at
  ret <32 x i32> %value
}

define internal <4 x float> @get.v4f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr %array, i32 %lane
  %value = load <4 x float>, ptr %at
  ret <4 x float> %value
}

define internal <4 x double> @get.v4f64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x double>, ptr %array, i32 %lane
  %value = load <4 x double>, ptr %at
  ret <4 x double> %value
}

define internal <4 x i32> @get.v4i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  %value = load <4 x i32>, ptr %at
  ret <4 x i32> %value
}

define internal void @put.f64(ptr %array, double %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  store double %value, ptr %at
  ret void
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

define internal void @put.v32f32(ptr %array, <32 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <32 x float>, ptr %array, i32 %lane
  store <32 x float> %value, ptr %at
  ret void
}

define internal void @put.v32i32(ptr %array, <32 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <32 x i32>, ptr %array, i32 %lane
  store <32 x i32> %value, ptr %at
  ret void
}

define internal void @put.v4f32(ptr %array, <4 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr %array, i32 %lane
  store <4 x float> %value, ptr %at
  ret void
}

define internal void @put.v4f64(ptr %array, <4 x double> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x double>, ptr %array, i32 %lane
  store <4 x double> %value, ptr %at
  ret void
}

define internal void @put.v4i32(ptr %array, <4 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  store <4 x i32> %value, ptr %at
  ret void
}
