; gfx950's scaled conversions. The expected values are those of the Python package ml_dtypes, on the
; operands times or over the scale's power of two. The scale 3.0 stands for 2, as its fraction is ignored.
target triple = "amdgcn-amd-amdhsa"

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0xc0a00000
define amdgpu_kernel void @f32_fp8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call float @llvm.amdgcn.cvt.scalef32.f32.fp8(i32 %x, float 3.0, i32 2)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0xc5003c00
define amdgpu_kernel void @f16_fp8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x half> @llvm.amdgcn.cvt.scalef32.f16.fp8(<2 x half> <half 1.0, half 1.0>, i32 %x, float 3.0, i32 2, i1 true)
  store <2 x half> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0xc0a00000 0x41300000
define amdgpu_kernel void @pk_f32_fp8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x float> @llvm.amdgcn.cvt.scalef32.pk.f32.fp8(i32 %x, float 3.0, i1 true)
  store <2 x float> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f32: 0.3 -2.5
; expect %out i32: 0xba22ffff
define amdgpu_kernel void @pk_fp8_f32(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x float>, ptr addrspace(1) %in, align 4
  %a = extractelement <2 x float> %x, i32 0
  %b = extractelement <2 x float> %x, i32 1
  %r = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.f32(<2 x i16> <i16 -1, i16 -1>, float %a, float %b, float 3.0, i1 true)
  store <2 x i16> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0x4980c500
define amdgpu_kernel void @pk_f16_fp8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x half> @llvm.amdgcn.cvt.scalef32.pk.f16.fp8(i32 %x, float 3.0, i1 true)
  store <2 x half> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f16: 0.3 -2.5
; expect %out i32: 0xba22ffff
define amdgpu_kernel void @pk_fp8_f16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x half>, ptr addrspace(1) %in, align 4
  %r = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.f16(<2 x i16> <i16 -1, i16 -1>, <2 x half> %x, float 3.0, i1 true)
  store <2 x i16> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0x4130c0a0
define amdgpu_kernel void @pk_bf16_fp8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x bfloat> @llvm.amdgcn.cvt.scalef32.pk.bf16.fp8(i32 %x, float 3.0, i1 true)
  store <2 x bfloat> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in bf16: 0.3 -2.5
; expect %out i32: 0xba22ffff
define amdgpu_kernel void @pk_fp8_bf16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x bfloat>, ptr addrspace(1) %in, align 4
  %r = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.bf16(<2 x i16> <i16 -1, i16 -1>, <2 x bfloat> %x, float 3.0, i1 true)
  store <2 x i16> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0xc0c00000
define amdgpu_kernel void @f32_bf8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call float @llvm.amdgcn.cvt.scalef32.f32.bf8(i32 %x, float 3.0, i32 2)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0xc6003c00
define amdgpu_kernel void @f16_bf8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x half> @llvm.amdgcn.cvt.scalef32.f16.bf8(<2 x half> <half 1.0, half 1.0>, i32 %x, float 3.0, i32 2, i1 true)
  store <2 x half> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0xc0c00000 0x41e00000
define amdgpu_kernel void @pk_f32_bf8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x float> @llvm.amdgcn.cvt.scalef32.pk.f32.bf8(i32 %x, float 3.0, i1 true)
  store <2 x float> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f32: 0.3 -2.5
; expect %out i32: 0xbd31ffff
define amdgpu_kernel void @pk_bf8_f32(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x float>, ptr addrspace(1) %in, align 4
  %a = extractelement <2 x float> %x, i32 0
  %b = extractelement <2 x float> %x, i32 1
  %r = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.bf8.f32(<2 x i16> <i16 -1, i16 -1>, float %a, float %b, float 3.0, i1 true)
  store <2 x i16> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0x4f00c600
define amdgpu_kernel void @pk_f16_bf8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x half> @llvm.amdgcn.cvt.scalef32.pk.f16.bf8(i32 %x, float 3.0, i1 true)
  store <2 x half> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f16: 0.3 -2.5
; expect %out i32: 0xbd31ffff
define amdgpu_kernel void @pk_bf8_f16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x half>, ptr addrspace(1) %in, align 4
  %r = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.bf8.f16(<2 x i16> <i16 -1, i16 -1>, <2 x half> %x, float 3.0, i1 true)
  store <2 x i16> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0x41e0c0c0
define amdgpu_kernel void @pk_bf16_bf8(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x bfloat> @llvm.amdgcn.cvt.scalef32.pk.bf16.bf8(i32 %x, float 3.0, i1 true)
  store <2 x bfloat> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in bf16: 0.3 -2.5
; expect %out i32: 0xbd31ffff
define amdgpu_kernel void @pk_bf8_bf16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x bfloat>, ptr addrspace(1) %in, align 4
  %r = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.bf8.bf16(<2 x i16> <i16 -1, i16 -1>, <2 x bfloat> %x, float 3.0, i1 true)
  store <2 x i16> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739 0xa1e6135a 0x5d74208f 0x31c896bb 0x49d26e0f 0xe13c58a7
; expect %out[..128] sha256: 94844b60293a21f1
define amdgpu_kernel void @pk32_f32_fp6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <6 x i32>, ptr addrspace(1) %in, align 4
  %r = call <32 x float> @llvm.amdgcn.cvt.scalef32.pk32.f32.fp6(<6 x i32> %x, float 3.0)
  store <32 x float> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f32: 0.3 -2.5 5.0 1.375 -7.0 11.0 0.06 -0.5 3.5 9.5 -1.125
; expect %out i32: 0x922aa841 0xb5b6986c 0xa2800ed 0x24e9ab8e 0x22aa8411 0x5b6986c9
define amdgpu_kernel void @two_pk16_fp6_f32(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <16 x float>, ptr addrspace(1) %in, align 4
  %y = fneg <16 x float> %x
  %r = call <6 x i32> @llvm.amdgcn.cvt.scalef32.2xpk16.fp6.f32(<16 x float> %x, <16 x float> %y, float 3.0)
  store <6 x i32> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739 0xa1e6135a 0x5d74208f 0x31c896bb 0x49d26e0f 0xe13c58a7
; expect %out[..64] sha256: c112fb697067fcde
define amdgpu_kernel void @pk32_f16_fp6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <6 x i32>, ptr addrspace(1) %in, align 4
  %r = call <32 x half> @llvm.amdgcn.cvt.scalef32.pk32.f16.fp6(<6 x i32> %x, float 3.0)
  store <32 x half> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f16: 0.3 -2.5 5.0 1.375 -7.0 11.0 0.06 -0.5 3.5 9.5 -1.125
; expect %out i32: 0xf6192a81 0x468e8806 0xd864aa06 0x1a3a201b 0x6192a819 0x68e8806f
define amdgpu_kernel void @pk32_fp6_f16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <32 x half>, ptr addrspace(1) %in, align 4
  %r = call <6 x i32> @llvm.amdgcn.cvt.scalef32.pk32.fp6.f16(<32 x half> %x, float 3.0)
  store <6 x i32> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739 0xa1e6135a 0x5d74208f 0x31c896bb 0x49d26e0f 0xe13c58a7
; expect %out[..64] sha256: 452726c9b1fd355d
define amdgpu_kernel void @pk32_bf16_fp6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <6 x i32>, ptr addrspace(1) %in, align 4
  %r = call <32 x bfloat> @llvm.amdgcn.cvt.scalef32.pk32.bf16.fp6(<6 x i32> %x, float 3.0)
  store <32 x bfloat> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in bf16: 0.3 -2.5 5.0 1.375 -7.0 11.0 0.06 -0.5 3.5 9.5 -1.125
; expect %out i32: 0xf6192a81 0x468e8806 0xd864aa06 0x1a3a201b 0x6192a819 0x68e8806f
define amdgpu_kernel void @pk32_fp6_bf16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <32 x bfloat>, ptr addrspace(1) %in, align 4
  %r = call <6 x i32> @llvm.amdgcn.cvt.scalef32.pk32.fp6.bf16(<32 x bfloat> %x, float 3.0)
  store <6 x i32> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739 0xa1e6135a 0x5d74208f 0x31c896bb 0x49d26e0f 0xe13c58a7
; expect %out[..128] sha256: 544c88ac8174f06b
define amdgpu_kernel void @pk32_f32_bf6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <6 x i32>, ptr addrspace(1) %in, align 4
  %r = call <32 x float> @llvm.amdgcn.cvt.scalef32.pk32.f32.bf6(<6 x i32> %x, float 3.0)
  store <32 x float> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f32: 0.3 -2.5 5.0 1.375 -7.0 11.0 0.06 -0.5 3.5 9.5 -1.125
; expect %out i32: 0x5136d882 0x64f3a8ac 0x124800d9 0x28d55bcf 0x136d8822 0x4f3a8ac5
define amdgpu_kernel void @two_pk16_bf6_f32(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <16 x float>, ptr addrspace(1) %in, align 4
  %y = fneg <16 x float> %x
  %r = call <6 x i32> @llvm.amdgcn.cvt.scalef32.2xpk16.bf6.f32(<16 x float> %x, <16 x float> %y, float 3.0)
  store <6 x i32> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739 0xa1e6135a 0x5d74208f 0x31c896bb 0x49d26e0f 0xe13c58a7
; expect %out[..64] sha256: 323a78bad8b49ce7
define amdgpu_kernel void @pk32_f16_bf6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <6 x i32>, ptr addrspace(1) %in, align 4
  %r = call <32 x half> @llvm.amdgcn.cvt.scalef32.pk32.f16.bf6(<6 x i32> %x, float 3.0)
  store <32 x half> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f16: 0.3 -2.5 5.0 1.375 -7.0 11.0 0.06 -0.5 3.5 9.5 -1.125
; expect %out i32: 0xb3291b42 0x854f9005 0xcca46d0a 0x153e4016 0x3291b42a 0x54f9005b
define amdgpu_kernel void @pk32_bf6_f16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <32 x half>, ptr addrspace(1) %in, align 4
  %r = call <6 x i32> @llvm.amdgcn.cvt.scalef32.pk32.bf6.f16(<32 x half> %x, float 3.0)
  store <6 x i32> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739 0xa1e6135a 0x5d74208f 0x31c896bb 0x49d26e0f 0xe13c58a7
; expect %out[..64] sha256: 3c51866a70a8db43
define amdgpu_kernel void @pk32_bf16_bf6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <6 x i32>, ptr addrspace(1) %in, align 4
  %r = call <32 x bfloat> @llvm.amdgcn.cvt.scalef32.pk32.bf16.bf6(<6 x i32> %x, float 3.0)
  store <32 x bfloat> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in bf16: 0.3 -2.5 5.0 1.375 -7.0 11.0 0.06 -0.5 3.5 9.5 -1.125
; expect %out i32: 0xb3291b42 0x854f9005 0xcca46d0a 0x153e4016 0x3291b42a 0x54f9005b
define amdgpu_kernel void @pk32_bf6_bf16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <32 x bfloat>, ptr addrspace(1) %in, align 4
  %r = call <6 x i32> @llvm.amdgcn.cvt.scalef32.pk32.bf6.bf16(<32 x bfloat> %x, float 3.0)
  store <6 x i32> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0x41400000 0x0
define amdgpu_kernel void @pk_f32_fp4(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x float> @llvm.amdgcn.cvt.scalef32.pk.f32.fp4(i32 %x, float 3.0, i32 1)
  store <2 x float> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f32: 5.0 -100.0
; expect %out i32: 0xfffff4ff
define amdgpu_kernel void @pk_fp4_f32(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x float>, ptr addrspace(1) %in, align 4
  %a = extractelement <2 x float> %x, i32 0
  %b = extractelement <2 x float> %x, i32 1
  %r = call i32 @llvm.amdgcn.cvt.scalef32.pk.fp4.f32(i32 -1, float %a, float %b, float 3.0, i32 1)
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0x4a00
define amdgpu_kernel void @pk_f16_fp4(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x half> @llvm.amdgcn.cvt.scalef32.pk.f16.fp4(i32 %x, float 3.0, i32 1)
  store <2 x half> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in f16: 5.0 -100.0
; expect %out i32: 0xfffff4ff
define amdgpu_kernel void @pk_fp4_f16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x half>, ptr addrspace(1) %in, align 4
  %r = call i32 @llvm.amdgcn.cvt.scalef32.pk.fp4.f16(i32 -1, <2 x half> %x, float 3.0, i32 1)
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in i32: 0x4bc20739
; expect %out i32: 0x4140
define amdgpu_kernel void @pk_bf16_fp4(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %r = call <2 x bfloat> @llvm.amdgcn.cvt.scalef32.pk.bf16.fp4(i32 %x, float 3.0, i32 1)
  store <2 x bfloat> %r, ptr addrspace(1) %out, align 4
  ret void
}

; with gfx950
; given %in bf16: 5.0 -100.0
; expect %out i32: 0xfffff4ff
define amdgpu_kernel void @pk_fp4_bf16(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x bfloat>, ptr addrspace(1) %in, align 4
  %r = call i32 @llvm.amdgcn.cvt.scalef32.pk.fp4.bf16(i32 -1, <2 x bfloat> %x, float 3.0, i32 1)
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}

; An overflow is a NaN in E4M3, and with FP16_OVFL, which is bit 23 of the mode, it is 448.
; with gfx950
; given %in f32: 1000
; expect %out u8: 0x7f 0x38 0x7e 0x38
; only as IR: llc may move a conversion across the change of mode
define amdgpu_kernel void @overflow(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in
  %low = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.f32(<2 x i16> poison, float %x, float 1.0, float 1.0, i1 false)
  call void @llvm.amdgcn.s.setreg(i32 1473, i32 1)
  %r = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.f32(<2 x i16> %low, float %x, float 1.0, float 1.0, i1 true)
  store <2 x i16> %r, ptr addrspace(1) %out
  ret void
}
