; gfx950's scaled matrix instructions and transposing reads. The digests are of NumPy's products and
; transposes, with the formats of ml_dtypes and the layouts of AMD's rocjitsu and rocRoller.
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [64 x <4 x i32>] poison

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0xa625a6a3 0x21a1a330 0x222725b2 0x232120b2 0xb7262420 0x34a0a730 0xb1232720 0xb0a4a525 0x36a02435 0x27a1a5a2 0x25a7a6b5
; given %scales i32: 0x7e807d7f 0x827f7c81 0x817d807e
; expect %out[..1024] sha256: ad6143a464a0475a
define amdgpu_kernel void @scaled_16_fp8_fp4(ptr addrspace(1) %in, ptr addrspace(1) %scales, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at.a = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %lane
  %at.b = getelementptr <8 x i32>, ptr addrspace(1) %at.a, i32 64
  %a = load <8 x i32>, ptr addrspace(1) %at.a
  %b = load <4 x i32>, ptr addrspace(1) %at.b
  %at.scale = getelementptr i32, ptr addrspace(1) %scales, i32 %lane
  %scale = load i32, ptr addrspace(1) %at.scale
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %a, <4 x i32> %b, <4 x float> splat (float 1.0), i32 0, i32 4, i32 1, i32 %scale, i32 2, i32 %scale)
  %to = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %lane
  store <4 x float> %r, ptr addrspace(1) %to
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0xa625a6a3 0x21a1a330 0x222725b2 0x232120b2 0xb7262420 0x34a0a730 0xb1232720 0xb0a4a525 0x36a02435 0x27a1a5a2 0x25a7a6b5
; given %scales i32: 0x7e807d7f 0x827f7c81 0x817d807e
; expect %out[..1024] sha256: 1e6ba0c212e724b5
define amdgpu_kernel void @scaled_16_bf6_bf8(ptr addrspace(1) %in, ptr addrspace(1) %scales, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at.a = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %lane
  %at.b = getelementptr <8 x i32>, ptr addrspace(1) %at.a, i32 64
  %a = load <6 x i32>, ptr addrspace(1) %at.a
  %b = load <8 x i32>, ptr addrspace(1) %at.b
  %at.scale = getelementptr i32, ptr addrspace(1) %scales, i32 %lane
  %scale = load i32, ptr addrspace(1) %at.scale
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<6 x i32> %a, <8 x i32> %b, <4 x float> splat (float 1.0), i32 3, i32 1, i32 1, i32 %scale, i32 2, i32 %scale)
  %to = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %lane
  store <4 x float> %r, ptr addrspace(1) %to
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0xa625a6a3 0x21a1a330 0x222725b2 0x232120b2 0xb7262420 0x34a0a730 0xb1232720 0xb0a4a525 0x36a02435 0x27a1a5a2 0x25a7a6b5
; given %scales i32: 0x7e807d7f 0x827f7c81 0x817d807e
; expect %out[..4096] sha256: 9a30191ce2f569bc
define amdgpu_kernel void @scaled_32_fp6_fp8(ptr addrspace(1) %in, ptr addrspace(1) %scales, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at.a = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %lane
  %at.b = getelementptr <8 x i32>, ptr addrspace(1) %at.a, i32 64
  %a = load <6 x i32>, ptr addrspace(1) %at.a
  %b = load <8 x i32>, ptr addrspace(1) %at.b
  %at.scale = getelementptr i32, ptr addrspace(1) %scales, i32 %lane
  %scale = load i32, ptr addrspace(1) %at.scale
  %r = call <16 x float> @llvm.amdgcn.mfma.scale.f32.32x32x64.f8f6f4(<6 x i32> %a, <8 x i32> %b, <16 x float> splat (float 1.0), i32 2, i32 0, i32 1, i32 %scale, i32 2, i32 %scale)
  %to = getelementptr <16 x float>, ptr addrspace(1) %out, i32 %lane
  store <16 x float> %r, ptr addrspace(1) %to
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0xa625a6a3 0x21a1a330 0x222725b2 0x232120b2 0xb7262420 0x34a0a730 0xb1232720 0xb0a4a525 0x36a02435 0x27a1a5a2 0x25a7a6b5
; expect %out[..4096] sha256: 9d0827c3f3d7f1fb
define amdgpu_kernel void @unscaled_32_bf8_fp4(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at.a = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %lane
  %at.b = getelementptr <8 x i32>, ptr addrspace(1) %at.a, i32 64
  %a = load <8 x i32>, ptr addrspace(1) %at.a
  %b = load <4 x i32>, ptr addrspace(1) %at.b
  %r = call <16 x float> @llvm.amdgcn.mfma.scale.f32.32x32x64.f8f6f4(<8 x i32> %a, <4 x i32> %b, <16 x float> splat (float 1.0), i32 1, i32 4, i32 0, i32 0, i32 0, i32 0)
  %to = getelementptr <16 x float>, ptr addrspace(1) %out, i32 %lane
  store <16 x float> %r, ptr addrspace(1) %to
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0x5c8c7597 0xe130d1bd 0x2fd8d947 0x10705b7c 0x5fb8582d 0xadded748 0x1f4b9224 0xdebe1ebe 0x574f4bbe 0x3a318bff 0x8b610985
; expect %out[..512] sha256: ccaaa0efa98431e6
define amdgpu_kernel void @transpose_4(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  %own = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %lane
  %row = load <4 x i32>, ptr addrspace(1) %from
  store <4 x i32> %row, ptr addrspace(3) %own
  %column = call <2 x i32> @llvm.amdgcn.ds.read.tr4.b64(ptr addrspace(3) %own)
  %to = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %lane
  store <2 x i32> %column, ptr addrspace(1) %to, align 4
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0x5c8c7597 0xe130d1bd 0x2fd8d947 0x10705b7c 0x5fb8582d 0xadded748 0x1f4b9224 0xdebe1ebe 0x574f4bbe 0x3a318bff 0x8b610985
; expect %out[..768] sha256: c40deae3231220ff
define amdgpu_kernel void @transpose_6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  %own = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %lane
  %row = load <4 x i32>, ptr addrspace(1) %from
  store <4 x i32> %row, ptr addrspace(3) %own
  %column = call <3 x i32> @llvm.amdgcn.ds.read.tr6.b96(ptr addrspace(3) %own)
  %to = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %lane
  store <3 x i32> %column, ptr addrspace(1) %to, align 4
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0x5c8c7597 0xe130d1bd 0x2fd8d947 0x10705b7c 0x5fb8582d 0xadded748 0x1f4b9224 0xdebe1ebe 0x574f4bbe 0x3a318bff 0x8b610985
; expect %out[..512] sha256: dcd57c211700223b
define amdgpu_kernel void @transpose_8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  %own = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %lane
  %row = load <4 x i32>, ptr addrspace(1) %from
  store <4 x i32> %row, ptr addrspace(3) %own
  %column = call <2 x i32> @llvm.amdgcn.ds.read.tr8.b64(ptr addrspace(3) %own)
  %to = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %lane
  store <2 x i32> %column, ptr addrspace(1) %to, align 4
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx950
; given %in i32: 0x5c8c7597 0xe130d1bd 0x2fd8d947 0x10705b7c 0x5fb8582d 0xadded748 0x1f4b9224 0xdebe1ebe 0x574f4bbe 0x3a318bff 0x8b610985
; expect %out[..512] sha256: 901c6a83c53e2b8d
define amdgpu_kernel void @transpose_16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  %own = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %lane
  %row = load <4 x i32>, ptr addrspace(1) %from
  store <4 x i32> %row, ptr addrspace(3) %own
  %column = call <4 x i16> @llvm.amdgcn.ds.read.tr16.b64(ptr addrspace(3) %own)
  %to = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %lane
  store <4 x i16> %column, ptr addrspace(1) %to, align 4
  ret void
}
