; Dot products, matrix instructions and packing conversions.
target triple = "amdgcn-amd-amdhsa"

; expect arg0 i32: 104 1384 12 -1 0x7fffffff 0x80000000
define amdgpu_kernel void @integer_dots(ptr addrspace(1) %out) {
  %r0 = call i32 @llvm.amdgcn.sdot4(i32 u0xff020304, i32 u0x05010101, i32 100, i1 false)
  %at0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %r0, ptr addrspace(1) %at0
  %r1 = call i32 @llvm.amdgcn.udot4(i32 u0xff020304, i32 u0x05010101, i32 100, i1 false)
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %r1, ptr addrspace(1) %at1
  %r2 = call i32 @llvm.amdgcn.sdot8(i32 u0xf7, i32 u0x22, i32 0, i1 false)
  %at2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %r2, ptr addrspace(1) %at2
  %r3 = call i32 @llvm.amdgcn.udot2(<2 x i16> splat (i16 -1), <2 x i16> splat (i16 -1), i32 0, i1 true)
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %r3, ptr addrspace(1) %at3
  %r4 = call i32 @llvm.amdgcn.sdot2(<2 x i16> splat (i16 -32768), <2 x i16> splat (i16 -32768), i32 0, i1 true)
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %r4, ptr addrspace(1) %at4
  %r5 = call i32 @llvm.amdgcn.sdot2(<2 x i16> splat (i16 -32768), <2 x i16> splat (i16 -32768), i32 0, i1 false)
  %at5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %r5, ptr addrspace(1) %at5
  ret void
}

; with gfx1100
; expect arg0 i32: -255 1
define amdgpu_kernel void @mixed_signs(ptr addrspace(1) %out) {
  %r0 = call i32 @llvm.amdgcn.sudot4(i1 true, i32 255, i1 false, i32 255, i32 0, i1 false)
  %at0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %r0, ptr addrspace(1) %at0
  %r1 = call i32 @llvm.amdgcn.sdot4(i32 255, i32 255, i32 0, i1 false)
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %r1, ptr addrspace(1) %at1
  ret void
}

; with latitude
; expect arg0 f32: 7.999997..8.000003
define amdgpu_kernel void @a_float_dot_has_a_bounded_error(ptr addrspace(1) %out) {
  %r0 = call float @llvm.amdgcn.fdot2(<2 x half> <half 1.0, half 2.0>, <2 x half> <half 3.0, half 2.0>, float 1.0, i1 false)
  %at0 = getelementptr float, ptr addrspace(1) %out, i32 0
  store float %r0, ptr addrspace(1) %at0
  ret void
}

; expect arg0 i32: 0x7bff6800 0x40008001 0x00078000 0x1122ff44 0xff403344
define amdgpu_kernel void @packing(ptr addrspace(1) %out) {
  %r0 = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 2049.5, float 1.0e6)
  %at0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store <2 x half> %r0, ptr addrspace(1) %at0
  %r1 = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float -2.0, float 0.5)
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store <2 x i16> %r1, ptr addrspace(1) %at1
  %r2 = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 -40000, i32 7)
  %at2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store <2 x i16> %r2, ptr addrspace(1) %at2
  %r3 = call i32 @llvm.amdgcn.cvt.pk.u8.f32(float 300.0, i32 1, i32 u0x11223344)
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %r3, ptr addrspace(1) %at3
  %r4 = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float 1.0, float -240.0, i32 u0x11223344, i1 true)
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %r4, ptr addrspace(1) %at4
  ret void
}

; with gfx950
; expect arg0 f32: 448.0 -inf -0.5
define amdgpu_kernel void @standard_fp8(ptr addrspace(1) %out) {
  %r0 = call float @llvm.amdgcn.cvt.f32.fp8(i32 u0x7e00, i32 1)
  %at0 = getelementptr float, ptr addrspace(1) %out, i32 0
  store float %r0, ptr addrspace(1) %at0
  %r1 = call float @llvm.amdgcn.cvt.f32.bf8(i32 u0xfc, i32 0)
  %at1 = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %r1, ptr addrspace(1) %at1
  %r2 = call float @llvm.amdgcn.cvt.off.f32.i4(i32 8)
  %at2 = getelementptr float, ptr addrspace(1) %out, i32 2
  store float %r2, ptr addrspace(1) %at2
  ret void
}

; Lane 5 has column 1 of block 1, whose rows are in lanes 4 to 7.
;; grid = [64]
;; workgroup = [64]
; expect arg0[20] f32: 21.0 26.0 31.0 36.0
define amdgpu_kernel void @sixteen_blocks(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = uitofp i32 %lane to float
  %sums = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %own, float %own, <4 x float> splat (float 1.0), i32 0, i32 0, i32 0)
  %at = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %lane
  store <4 x float> %sums, ptr addrspace(1) %at
  ret void
}

; Row i of A is i in lane i and i + 16 in lane i + 16, four times each. Lane 16 has rows 8 to 15.
;; grid = [32]
;; workgroup = [32]
; with gfx1200
; expect arg0[128] i32: 128 136 144
define amdgpu_kernel void @rdna4_rows(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bytes = mul i32 %lane, u0x01010101
  %a = insertelement <2 x i32> zeroinitializer, i32 %bytes, i32 0
  %sums = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v2i32(i1 false, <2 x i32> %a, i1 false, <2 x i32> splat (i32 u0x01010101), <8 x i32> zeroinitializer, i1 false)
  %at = getelementptr <8 x i32>, ptr addrspace(1) %out, i32 %lane
  store <8 x i32> %sums, ptr addrspace(1) %at
  ret void
}

; with latitude
; expect arg0 f32: varies
define amdgpu_kernel void @matrix_reads_inactive_lanes(ptr addrspace(1) %out) {
  %sums = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float 1.0, float 1.0, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x float> %sums, ptr addrspace(1) %out
  ret void
}

; expect missing-feature: gfx942 has no @llvm.amdgcn.mfma.i32.16x16x16i8
define amdgpu_kernel void @dropped_shape() {
  %sums = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x16i8(i32 1, i32 1, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  ret void
}
