; The matrix instructions of RDNA 3. Every row of 16 lanes must hold the same A and B.
;
; Each lane loads its registers from lists that repeat with periods of 13, 11 and 7, so that a
; misplaced element changes the product. A result is given by its first elements and the digest of
; all lanes. It is A * B + C, which is exact here, in the layout that AMD's Matrix Instruction
; Calculator gives.
target triple = "amdgcn-amd-amdhsa"

;; grid = [32]
;; workgroup = [32]
; with gfx1100
; given %as f16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %out f32: -5.0 -10.25 51.25 8.75
; expect %out[..1024] sha256: 3e6293ca4739ca85
define amdgpu_kernel void @f16_to_f32(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %lane, 15
  %a.at = getelementptr <16 x half>, ptr %as, i32 %row
  %a = load <16 x half>, ptr %a.at
  %b.at = getelementptr <16 x half>, ptr %bs, i32 %row
  %b = load <16 x half>, ptr %b.at
  %c.at = getelementptr <8 x float>, ptr %cs, i32 %lane
  %c = load <8 x float>, ptr %c.at
  %d = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %a, <16 x half> %b, <8 x float> %c)
  %out.at = getelementptr <8 x float>, ptr %out, i32 %lane
  store <8 x float> %d, ptr %out.at
  ret void
}

;; grid = [32]
;; workgroup = [32]
; with gfx1100
; given %as bf16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs bf16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %out f32: -5.0 -10.25 51.25 8.75
; expect %out[..1024] sha256: 3e6293ca4739ca85
define amdgpu_kernel void @bf16_to_f32(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %lane, 15
  %a.at = getelementptr <16 x i16>, ptr %as, i32 %row
  %a = load <16 x i16>, ptr %a.at
  %b.at = getelementptr <16 x i16>, ptr %bs, i32 %row
  %b = load <16 x i16>, ptr %b.at
  %c.at = getelementptr <8 x float>, ptr %cs, i32 %lane
  %c = load <8 x float>, ptr %c.at
  %d = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16(<16 x i16> %a, <16 x i16> %b, <8 x float> %c)
  %out.at = getelementptr <8 x float>, ptr %out, i32 %lane
  store <8 x float> %d, ptr %out.at
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx1100 +wavefrontsize64
; given %as f16: 1.0 -2.0 3.0 0.5 -1.5 4.0 2.0 -3.0 0.0 1.5 -0.5 5.0 -1.0
; given %bs f16: 2.0 1.0 -1.0 3.0 -0.5 0.0 -4.0 1.5 -2.0 0.5 6.0
; given %cs f32: 10.0 -20.0 30.5 0.0 -7.0 100.0 0.25
; expect %out f32: -5.0 0.75 31.5 -2.75
; expect %out[..1024] sha256: 1e9fd79c83f16965
define amdgpu_kernel void @f16_to_f32_in_wave64(ptr %as, ptr %bs, ptr %cs, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %lane, 15
  %a.at = getelementptr <16 x half>, ptr %as, i32 %row
  %a = load <16 x half>, ptr %a.at
  %b.at = getelementptr <16 x half>, ptr %bs, i32 %row
  %b = load <16 x half>, ptr %b.at
  %c.at = getelementptr <4 x float>, ptr %cs, i32 %lane
  %c = load <4 x float>, ptr %c.at
  %d = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v4f32.v16f16(<16 x half> %a, <16 x half> %b, <4 x float> %c)
  %out.at = getelementptr <4 x float>, ptr %out, i32 %lane
  store <4 x float> %d, ptr %out.at
  ret void
}

; The last operand picks the half of each register that holds C and D. The tied form keeps the other
; half.
;; grid = [32]
;; workgroup = [32]
; with gfx1100
; given %as f16: 1.0 -2.0 0.0 1.0 -1.0 2.0 1.0 -1.0 0.0 2.0 -1.0 1.0 -2.0
; given %bs f16: 2.0 1.0 -1.0 0.0 -1.0 1.0 -2.0 1.0 0.0 -1.0 1.0
; given %cs f16: 10.0 -20.0 30.0 0.0 -7.0 15.0 1.0
; expect %high f16: -24.0 8.0 14.0 11.0
; expect %high[..512] sha256: 536e0e4c3be6e994
; expect %tied.low f16: 6.0 -20.0 38.0 0.0
; expect %tied.low[..1024] sha256: 210215008c866e26
; expect %tied.high f16: 10.0 -24.0 30.0 8.0
; expect %tied.high[..1024] sha256: 39934a3922650715
define amdgpu_kernel void @f16_to_f16(
    ptr %as, ptr %bs, ptr %cs, ptr %high, ptr %tied.low, ptr %tied.high) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %lane, 15
  %a.at = getelementptr <16 x half>, ptr %as, i32 %row
  %a = load <16 x half>, ptr %a.at
  %b.at = getelementptr <16 x half>, ptr %bs, i32 %row
  %b = load <16 x half>, ptr %b.at
  %c.at = getelementptr <16 x half>, ptr %cs, i32 %lane
  %c = load <16 x half>, ptr %c.at
  %d = call <16 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.v16f16.v16f16(<16 x half> %a, <16 x half> %b, <16 x half> %c, i1 true)
  %odd = shufflevector <16 x half> %d, <16 x half> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %high.at = getelementptr <8 x half>, ptr %high, i32 %lane
  store <8 x half> %odd, ptr %high.at
  %tied.low.result = call <16 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.tied.v16f16.v16f16(<16 x half> %a, <16 x half> %b, <16 x half> %c, i1 false)
  %tied.low.at = getelementptr <16 x half>, ptr %tied.low, i32 %lane
  store <16 x half> %tied.low.result, ptr %tied.low.at
  %tied.high.result = call <16 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.tied.v16f16.v16f16(<16 x half> %a, <16 x half> %b, <16 x half> %c, i1 true)
  %tied.high.at = getelementptr <16 x half>, ptr %tied.high, i32 %lane
  store <16 x half> %tied.high.result, ptr %tied.high.at
  ret void
}

; The last operand picks the half of each register that holds C and D. The tied form keeps the other
; half.
;; grid = [32]
;; workgroup = [32]
; with gfx1100
; given %as bf16: 1.0 -2.0 0.0 1.0 -1.0 2.0 1.0 -1.0 0.0 2.0 -1.0 1.0 -2.0
; given %bs bf16: 2.0 1.0 -1.0 0.0 -1.0 1.0 -2.0 1.0 0.0 -1.0 1.0
; given %cs bf16: 10.0 -20.0 30.0 0.0 -7.0 15.0 1.0
; expect %high bf16: -24.0 8.0 14.0 11.0
; expect %high[..512] sha256: ad18d96ab6aab469
; expect %tied.low bf16: 6.0 -20.0 38.0 0.0
; expect %tied.low[..1024] sha256: d4bc085e54c73089
; expect %tied.high bf16: 10.0 -24.0 30.0 8.0
; expect %tied.high[..1024] sha256: 13db92afb8ef60bd
define amdgpu_kernel void @bf16_to_bf16(
    ptr %as, ptr %bs, ptr %cs, ptr %high, ptr %tied.low, ptr %tied.high) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %lane, 15
  %a.at = getelementptr <16 x i16>, ptr %as, i32 %row
  %a = load <16 x i16>, ptr %a.at
  %b.at = getelementptr <16 x i16>, ptr %bs, i32 %row
  %b = load <16 x i16>, ptr %b.at
  %c.at = getelementptr <16 x i16>, ptr %cs, i32 %lane
  %c = load <16 x i16>, ptr %c.at
  %d = call <16 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16.v16i16.v16i16(<16 x i16> %a, <16 x i16> %b, <16 x i16> %c, i1 true)
  %odd = shufflevector <16 x i16> %d, <16 x i16> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %high.at = getelementptr <8 x i16>, ptr %high, i32 %lane
  store <8 x i16> %odd, ptr %high.at
  %tied.low.result = call <16 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16.tied.v16i16.v16i16(<16 x i16> %a, <16 x i16> %b, <16 x i16> %c, i1 false)
  %tied.low.at = getelementptr <16 x i16>, ptr %tied.low, i32 %lane
  store <16 x i16> %tied.low.result, ptr %tied.low.at
  %tied.high.result = call <16 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16.tied.v16i16.v16i16(<16 x i16> %a, <16 x i16> %b, <16 x i16> %c, i1 true)
  %tied.high.at = getelementptr <16 x i16>, ptr %tied.high, i32 %lane
  store <16 x i16> %tied.high.result, ptr %tied.high.at
  ret void
}

; The flags say which of A and B is signed, and whether the sum saturates.
;; grid = [32]
;; workgroup = [32]
; with gfx1100
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 2147483600 -2147483600 0 -7 100000 5
; expect %first i32: 39312 2147480926 2147462842 10206
; expect %first[..1024] sha256: 9fa4551fd38da370
; expect %second i32: -33136 2147465822 -2147457350 17630
; expect %second[..1024] sha256: 5b6dce79ed051e5b
; expect %both.clamped i32: 30608 2147483647 -2147483648 -802
; expect %both.clamped[..1024] sha256: f8bf2d20e5f696c4
define amdgpu_kernel void @iu8_by_16(
    ptr %as, ptr %bs, ptr %cs, ptr %first, ptr %second, ptr %both.clamped) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %lane, 15
  %a.at = getelementptr <4 x i32>, ptr %as, i32 %row
  %a = load <4 x i32>, ptr %a.at
  %b.at = getelementptr <4 x i32>, ptr %bs, i32 %row
  %b = load <4 x i32>, ptr %b.at
  %c.at = getelementptr <8 x i32>, ptr %cs, i32 %lane
  %c = load <8 x i32>, ptr %c.at
  %first.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %a, i1 false, <4 x i32> %b, <8 x i32> %c, i1 false)
  %first.at = getelementptr <8 x i32>, ptr %first, i32 %lane
  store <8 x i32> %first.result, ptr %first.at
  %second.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 false, <4 x i32> %a, i1 true, <4 x i32> %b, <8 x i32> %c, i1 false)
  %second.at = getelementptr <8 x i32>, ptr %second, i32 %lane
  store <8 x i32> %second.result, ptr %second.at
  %both.clamped.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %a, i1 true, <4 x i32> %b, <8 x i32> %c, i1 true)
  %both.clamped.at = getelementptr <8 x i32>, ptr %both.clamped, i32 %lane
  store <8 x i32> %both.clamped.result, ptr %both.clamped.at
  ret void
}

; The flags say which of A and B is signed, and whether the sum saturates.
;; grid = [32]
;; workgroup = [32]
; with gfx1100
; given %as i8: 1 -2 127 -128 35 -77 4 0 99 -5 18 -100 63
; given %bs i8: 2 -1 90 -128 17 0 -45 127 -9 6 58
; given %cs i32: 10 2147483600 -2147483600 0 -7 100000 5
; expect %first i32: -55 -2147483607 -2147483486 17
; expect %first[..1024] sha256: 5e7de792204052c4
; expect %second i32: -119 2147483625 2147483634 49
; expect %second[..1024] sha256: 3902080f2926df58
; expect %both.clamped i32: 137 2147483545 -2147483582 -127
; expect %both.clamped[..1024] sha256: 1a86467f042487f6
define amdgpu_kernel void @iu4_by_16(
    ptr %as, ptr %bs, ptr %cs, ptr %first, ptr %second, ptr %both.clamped) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = and i32 %lane, 15
  %a.at = getelementptr <2 x i32>, ptr %as, i32 %row
  %a = load <2 x i32>, ptr %a.at
  %b.at = getelementptr <2 x i32>, ptr %bs, i32 %row
  %b = load <2 x i32>, ptr %b.at
  %c.at = getelementptr <8 x i32>, ptr %cs, i32 %lane
  %c = load <8 x i32>, ptr %c.at
  %first.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.v2i32(i1 true, <2 x i32> %a, i1 false, <2 x i32> %b, <8 x i32> %c, i1 false)
  %first.at = getelementptr <8 x i32>, ptr %first, i32 %lane
  store <8 x i32> %first.result, ptr %first.at
  %second.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.v2i32(i1 false, <2 x i32> %a, i1 true, <2 x i32> %b, <8 x i32> %c, i1 false)
  %second.at = getelementptr <8 x i32>, ptr %second, i32 %lane
  store <8 x i32> %second.result, ptr %second.at
  %both.clamped.result = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.v2i32(i1 true, <2 x i32> %a, i1 true, <2 x i32> %b, <8 x i32> %c, i1 true)
  %both.clamped.at = getelementptr <8 x i32>, ptr %both.clamped, i32 %lane
  store <8 x i32> %both.clamped.result, ptr %both.clamped.at
  ret void
}
