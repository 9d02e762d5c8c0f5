; The matrix instructions of RDNA 4.
;
; Each lane loads its registers from lists that repeat with periods of 13, 11 and 7, so that a
; misplaced element changes the product. A result is given by its first elements and the digest of
; all lanes. It is A * B + C, which is exact here, in the layout that AMD's Matrix Instruction
; Calculator gives.
target triple = "amdgcn-amd-amdhsa"

;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as f16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %out f32: 14.75 36.0 22.0 10.75
; expect %out[..1024] sha256: 7b334f39c8f13b9f
define amdgpu_kernel void @f16_to_f32(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <8 x half>, ptr %as, i32 %lane
  %a = load <8 x half>, ptr %a.at
  %b.at = getelementptr <8 x half>, ptr %bs, i32 %lane
  %b = load <8 x half>, ptr %b.at
  %c.at = getelementptr <8 x float>, ptr %cs, i32 %lane
  %c = load <8 x float>, ptr %c.at
  %d = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %a, <8 x half> %b, <8 x float> %c)
  %out.at = getelementptr <8 x float>, ptr %out, i32 %lane
  store <8 x float> %d, ptr %out.at
  ret void
}

;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as bf16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs bf16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %out f32: 14.75 36.0 22.0 10.75
; expect %out[..1024] sha256: 7b334f39c8f13b9f
define amdgpu_kernel void @bf16_to_f32(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <8 x i16>, ptr %as, i32 %lane
  %a = load <8 x i16>, ptr %a.at
  %b.at = getelementptr <8 x i16>, ptr %bs, i32 %lane
  %b = load <8 x i16>, ptr %b.at
  %c.at = getelementptr <8 x float>, ptr %cs, i32 %lane
  %c = load <8 x float>, ptr %c.at
  %d = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v8i16(<8 x i16> %a, <8 x i16> %b, <8 x float> %c)
  %out.at = getelementptr <8 x float>, ptr %out, i32 %lane
  store <8 x float> %d, ptr %out.at
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx1200 +wavefrontsize64
; given %as f16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %out f32: -12.5 -10.25 54.0 12.75
; expect %out[..1024] sha256: f997784572148181
define amdgpu_kernel void @f16_to_f32_in_wave64(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <4 x half>, ptr %as, i32 %lane
  %a = load <4 x half>, ptr %a.at
  %b.at = getelementptr <4 x half>, ptr %bs, i32 %lane
  %b = load <4 x half>, ptr %b.at
  %c.at = getelementptr <4 x float>, ptr %cs, i32 %lane
  %c = load <4 x float>, ptr %c.at
  %d = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v4f32.v4f16(<4 x half> %a, <4 x half> %b, <4 x float> %c)
  %out.at = getelementptr <4 x float>, ptr %out, i32 %lane
  store <4 x float> %d, ptr %out.at
  ret void
}

;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as f16: 1.0 -2.0 0.0 1.0 -1.0 2.0 1.0 -1.0 0.0 2.0 -1.0 1.0 -2.0
; given %bs f16: 2.0 1.0 -1.0 0.0 -1.0 1.0 -2.0 1.0 0.0 -1.0 1.0
; given %cs f16: 10.0 -20.0 30.0 0.0 -7.0 15.0 1.0
; expect %out f16: 10.0 -6.0 27.0 3.0
; expect %out[..512] sha256: 116614252f72a214
define amdgpu_kernel void @f16_to_f16(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <8 x half>, ptr %as, i32 %lane
  %a = load <8 x half>, ptr %a.at
  %b.at = getelementptr <8 x half>, ptr %bs, i32 %lane
  %b = load <8 x half>, ptr %b.at
  %c.at = getelementptr <8 x half>, ptr %cs, i32 %lane
  %c = load <8 x half>, ptr %c.at
  %d = call <8 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.v8f16.v8f16(<8 x half> %a, <8 x half> %b, <8 x half> %c, i1 false)
  %out.at = getelementptr <8 x half>, ptr %out, i32 %lane
  store <8 x half> %d, ptr %out.at
  ret void
}

;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as bf16: 1.0 -2.0 0.0 1.0 -1.0 2.0 1.0 -1.0 0.0 2.0 -1.0 1.0 -2.0
; given %bs bf16: 2.0 1.0 -1.0 0.0 -1.0 1.0 -2.0 1.0 0.0 -1.0 1.0
; given %cs bf16: 10.0 -20.0 30.0 0.0 -7.0 15.0 1.0
; expect %out bf16: 10.0 -6.0 27.0 3.0
; expect %out[..512] sha256: 227ed6e564d9e949
define amdgpu_kernel void @bf16_to_bf16(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <8 x i16>, ptr %as, i32 %lane
  %a = load <8 x i16>, ptr %a.at
  %b.at = getelementptr <8 x i16>, ptr %bs, i32 %lane
  %b = load <8 x i16>, ptr %b.at
  %c.at = getelementptr <8 x i16>, ptr %cs, i32 %lane
  %c = load <8 x i16>, ptr %c.at
  %d = call <8 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16.v8i16.v8i16(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c, i1 false)
  %out.at = getelementptr <8 x i16>, ptr %out, i32 %lane
  store <8 x i16> %d, ptr %out.at
  ret void
}

; The flags say which of A and B is signed, and whether the sum saturates.
;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 2147483600 -2147483600 0 -7 100000 5
; expect %first i32: -40354 2147469267 -2147434203 16867
; expect %first[..1024] sha256: 67519723b5f4cf71
; expect %second i32: 9566 -2147475245 -2147455195 22243
; expect %second[..1024] sha256: 50b2365b7bea9ca5
; expect %both.clamped i32: 28254 2147483647 -2147483648 20963
; expect %both.clamped[..1024] sha256: eda7c3d7b8937539
define amdgpu_kernel void @iu8_by_16(
    ptr %as, ptr %bs, ptr %cs, ptr %first, ptr %second, ptr %both.clamped) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr %as, i32 %lane
  %a = load <2 x i32>, ptr %a.at
  %b.at = getelementptr <2 x i32>, ptr %bs, i32 %lane
  %b = load <2 x i32>, ptr %b.at
  %c.at = getelementptr <8 x i32>, ptr %cs, i32 %lane
  %c = load <8 x i32>, ptr %c.at
  %first.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v2i32(i1 true, <2 x i32> %a, i1 false, <2 x i32> %b, <8 x i32> %c, i1 false)
  %first.at = getelementptr <8 x i32>, ptr %first, i32 %lane
  store <8 x i32> %first.result, ptr %first.at
  %second.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v2i32(i1 false, <2 x i32> %a, i1 true, <2 x i32> %b, <8 x i32> %c, i1 false)
  %second.at = getelementptr <8 x i32>, ptr %second, i32 %lane
  store <8 x i32> %second.result, ptr %second.at
  %both.clamped.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v2i32(i1 true, <2 x i32> %a, i1 true, <2 x i32> %b, <8 x i32> %c, i1 true)
  %both.clamped.at = getelementptr <8 x i32>, ptr %both.clamped, i32 %lane
  store <8 x i32> %both.clamped.result, ptr %both.clamped.at
  ret void
}

; The flags say which of A and B is signed, and whether the sum saturates.
;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 2147483600 -2147483600 0 -7 100000 5
; expect %first i32: 18 -2147483578 -2147483632 -24
; expect %first[..1024] sha256: 202912a1e63e407f
; expect %second i32: -46 2147483558 2147483616 -72
; expect %second[..1024] sha256: 1c914cdd7bd692ce
; expect %both.clamped i32: 98 2147483574 -2147483552 -56
; expect %both.clamped[..1024] sha256: c685c4b55c88e3e1
define amdgpu_kernel void @iu4_by_16(
    ptr %as, ptr %bs, ptr %cs, ptr %first, ptr %second, ptr %both.clamped) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr %as, i32 %lane
  %a = load i32, ptr %a.at
  %b.at = getelementptr i32, ptr %bs, i32 %lane
  %b = load i32, ptr %b.at
  %c.at = getelementptr <8 x i32>, ptr %cs, i32 %lane
  %c = load <8 x i32>, ptr %c.at
  %first.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.i32(i1 true, i32 %a, i1 false, i32 %b, <8 x i32> %c, i1 false)
  %first.at = getelementptr <8 x i32>, ptr %first, i32 %lane
  store <8 x i32> %first.result, ptr %first.at
  %second.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.i32(i1 false, i32 %a, i1 true, i32 %b, <8 x i32> %c, i1 false)
  %second.at = getelementptr <8 x i32>, ptr %second, i32 %lane
  store <8 x i32> %second.result, ptr %second.at
  %both.clamped.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.i32(i1 true, i32 %a, i1 true, i32 %b, <8 x i32> %c, i1 true)
  %both.clamped.at = getelementptr <8 x i32>, ptr %both.clamped, i32 %lane
  store <8 x i32> %both.clamped.result, ptr %both.clamped.at
  ret void
}

; The flags say which of A and B is signed, and whether the sum saturates.
;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 2147483600 -2147483600 0 -7 100000 5
; expect %first i32: -265 2147483371 -2147483300 -85
; expect %first[..1024] sha256: bbfa2fc7bce43086
; expect %second i32: -73 2147483451 -2147483444 -69
; expect %second[..1024] sha256: f65d50f46b7196ab
; expect %both.clamped i32: 135 2147483647 -2147483648 75
; expect %both.clamped[..1024] sha256: f6b4b9528e2688a3
define amdgpu_kernel void @iu4_by_32(
    ptr %as, ptr %bs, ptr %cs, ptr %first, ptr %second, ptr %both.clamped) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr %as, i32 %lane
  %a = load <2 x i32>, ptr %a.at
  %b.at = getelementptr <2 x i32>, ptr %bs, i32 %lane
  %b = load <2 x i32>, ptr %b.at
  %c.at = getelementptr <8 x i32>, ptr %cs, i32 %lane
  %c = load <8 x i32>, ptr %c.at
  %first.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x32.iu4.v8i32.v2i32(i1 true, <2 x i32> %a, i1 false, <2 x i32> %b, <8 x i32> %c, i1 false)
  %first.at = getelementptr <8 x i32>, ptr %first, i32 %lane
  store <8 x i32> %first.result, ptr %first.at
  %second.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x32.iu4.v8i32.v2i32(i1 false, <2 x i32> %a, i1 true, <2 x i32> %b, <8 x i32> %c, i1 false)
  %second.at = getelementptr <8 x i32>, ptr %second, i32 %lane
  store <8 x i32> %second.result, ptr %second.at
  %both.clamped.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x32.iu4.v8i32.v2i32(i1 true, <2 x i32> %a, i1 true, <2 x i32> %b, <8 x i32> %c, i1 true)
  %both.clamped.at = getelementptr <8 x i32>, ptr %both.clamped, i32 %lane
  store <8 x i32> %both.clamped.result, ptr %both.clamped.at
  ret void
}

;; grid = [32]
;; workgroup = [32]
; with gfx1200
; given %as u8: 56 192 68 60 184 64 0 188 66 52 196 58 72
; given %bs u8: 64 60 184 68 194 0 56 190 70 52 192
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %fp8.fp8 f32: 47.4375 -34.375 69.875 -28.875
; expect %fp8.fp8[..1024] sha256: 025887d2356d8fe2
; expect %fp8.bf8 f32: 62.125 -37.875 79.0 -36.8125
; expect %fp8.bf8[..1024] sha256: a6483cd886d17704
; expect %bf8.fp8 f32: 57.0625 -51.5 72.75 -39.875
; expect %bf8.fp8[..1024] sha256: 183319f5e6eb8c82
; expect %bf8.bf8 f32: 82.25 -54.75 84.875 -53.1875
; expect %bf8.bf8[..1024] sha256: 0519d07460a26b7c
define amdgpu_kernel void @floats_of_8_bits(
    ptr %as, ptr %bs, ptr %cs, ptr %fp8.fp8, ptr %fp8.bf8, ptr %bf8.fp8, ptr %bf8.bf8) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr %as, i32 %lane
  %a = load <2 x i32>, ptr %a.at
  %b.at = getelementptr <2 x i32>, ptr %bs, i32 %lane
  %b = load <2 x i32>, ptr %b.at
  %c.at = getelementptr <8 x float>, ptr %cs, i32 %lane
  %c = load <8 x float>, ptr %c.at
  %fp8.fp8.result = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.fp8.fp8.v8f32.v2i32(<2 x i32> %a, <2 x i32> %b, <8 x float> %c)
  %fp8.fp8.at = getelementptr <8 x float>, ptr %fp8.fp8, i32 %lane
  store <8 x float> %fp8.fp8.result, ptr %fp8.fp8.at
  %fp8.bf8.result = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.fp8.bf8.v8f32.v2i32(<2 x i32> %a, <2 x i32> %b, <8 x float> %c)
  %fp8.bf8.at = getelementptr <8 x float>, ptr %fp8.bf8, i32 %lane
  store <8 x float> %fp8.bf8.result, ptr %fp8.bf8.at
  %bf8.fp8.result = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf8.fp8.v8f32.v2i32(<2 x i32> %a, <2 x i32> %b, <8 x float> %c)
  %bf8.fp8.at = getelementptr <8 x float>, ptr %bf8.fp8, i32 %lane
  store <8 x float> %bf8.fp8.result, ptr %bf8.fp8.at
  %bf8.bf8.result = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf8.bf8.v8f32.v2i32(<2 x i32> %a, <2 x i32> %b, <8 x float> %c)
  %bf8.bf8.at = getelementptr <8 x float>, ptr %bf8.bf8, i32 %lane
  store <8 x float> %bf8.bf8.result, ptr %bf8.bf8.at
  ret void
}
