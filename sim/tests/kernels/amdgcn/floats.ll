; The hardware's float instructions. The values follow the pseudocode of the RDNA 3, RDNA 4 and CDNA
; 4 ISA manuals. Where an instruction is approximate, the value is the correctly rounded one, which
; amdsim picks from those allowed.
target triple = "amdgcn-amd-amdhsa"

declare float @llvm.amdgcn.ldexp.f32(float, i32)

; These take a denormal `float` for zero.
;; grid = [6]
;; workgroup = [6]
; given %xs f32: 3.0 0.3 -0.0 -2.0 inf 1e-40
; expect %rcp f32: 0.33333334 3.3333333 -inf -0.5 0.0 inf
; expect %rsq f32: 0.57735026 1.8257418 -inf nan 0.0 inf
; expect %sqrt f32: 1.7320508 0.5477226 -0.0 nan inf 0.0
; expect %exp2 f32: 8.0 1.2311444 1.0 0.25 inf 1.0
; expect %log2 f32: 1.5849625 -1.7369655 -inf nan inf -inf
define amdgpu_kernel void @approximations(
    ptr %xs, ptr %rcp, ptr %rsq, ptr %sqrt, ptr %exp2, ptr %log2) {
  %x = call float @get.f32(ptr %xs)
  %rcp.result = call float @llvm.amdgcn.rcp.f32(float %x)
  call void @put.f32(ptr %rcp, float %rcp.result)
  %rsq.result = call float @llvm.amdgcn.rsq.f32(float %x)
  call void @put.f32(ptr %rsq, float %rsq.result)
  %sqrt.result = call float @llvm.amdgcn.sqrt.f32(float %x)
  call void @put.f32(ptr %sqrt, float %sqrt.result)
  %exp2.result = call float @llvm.amdgcn.exp2.f32(float %x)
  call void @put.f32(ptr %exp2, float %exp2.result)
  %log2.result = call float @llvm.amdgcn.log.f32(float %x)
  call void @put.f32(ptr %log2, float %log2.result)
  ret void
}

; with gfx700
; given %xs f32: 4.0 3.0 0.0 -0.0
; expect %rsq f32: 0.5 0.57735026 3.4028235e38 -3.4028235e38
define amdgpu_kernel void @clamped_reciprocal_root(ptr %xs, ptr %rsq) {
  %x = call float @get.f32(ptr %xs)
  %rsq.result = call float @llvm.amdgcn.rsq.clamp.f32(float %x)
  call void @put.f32(ptr %rsq, float %rsq.result)
  ret void
}

; given %xs f32: 0.125 -0.1 0.3 2.7
; expect %sin f32: 0.70710677 -0.58778524 0.9510565 -0.9510566
; expect %cos f32: 0.70710677 0.809017 -0.30901706 -0.3090167
define amdgpu_kernel void @angles_in_turns(ptr %xs, ptr %sin, ptr %cos) {
  %x = call float @get.f32(ptr %xs)
  %sin.result = call float @llvm.amdgcn.sin.f32(float %x)
  call void @put.f32(ptr %sin, float %sin.result)
  %cos.result = call float @llvm.amdgcn.cos.f32(float %x)
  call void @put.f32(ptr %cos, float %cos.result)
  ret void
}

; The first lane tells a fused sum from one of a rounded product. In the legacy forms, zero times
; anything is +0.
; with gfx1030
; given %xs f32: 1.0002441 -0.0 inf 3.0
; given %ys f32: 1.0002441 5.0 0.0 -7.0
; given %zs f32: -1.0 2.0 4.0 0.5
; expect %fmul f32: 1.0004883 0.0 0.0 -21.0
; expect %fma f32: 0.00048834085 2.0 4.0 -20.5
define amdgpu_kernel void @products(ptr %xs, ptr %ys, ptr %zs, ptr %fmul, ptr %fma) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %fmul.result = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  call void @put.f32(ptr %fmul, float %fmul.result)
  %fma.result = call float @llvm.amdgcn.fma.legacy(float %x, float %y, float %z)
  call void @put.f32(ptr %fma, float %fma.result)
  ret void
}

; The manual gives the addend, -0, and LLVM's IntrinsicsAMDGPU.td the sum, +0.
;; grid = [1]
;; workgroup = [1]
; with gfx1030 latitude
; expect %fma f32: -0.0..0.0
define amdgpu_kernel void @legacy_zero_plus_minus_zero(ptr %fma) {
  %fma.result = call float @llvm.amdgcn.fma.legacy(float 0.0, float 1.0, float -0.0)
  call void @put.f32(ptr %fma, float %fma.result)
  ret void
}

; with gfx900
; given %xs f32: 1.0002441 1e-40 1e-20 3.0
; given %ys f32: 1.0002441 1e30 1e-20 -7.0
; given %zs f32: -1.0 0.0 0.0 0.5
; expect %fmad f32: 0.00048828125 0.0 0.0 -20.5
define amdgpu_kernel void @unfused_and_flushed(ptr %xs, ptr %ys, ptr %zs, ptr %fmad) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %fmad.result = call float @llvm.amdgcn.fmad.ftz.f32(float %x, float %y, float %z)
  call void @put.f32(ptr %fmad, float %fmad.result)
  ret void
}

; given %xs f32: 1.0 -7.0 0.0 10.0
; given %ys f32: 3.0 2.0 -4.0 0.25
; expect %quotient f32: 0.33333334 -3.5 -0.0 40.0
define amdgpu_kernel void @fast_division(ptr %xs, ptr %ys, ptr %quotient) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %quotient.result = call float @llvm.amdgcn.fdiv.fast(float %x, float %y)
  call void @put.f32(ptr %quotient, float %quotient.result)
  ret void
}

; With a NaN it is the least of the others.
; given %xs f32: 1.0 5.0 -2.0 nan
; given %ys f32: 2.0 -1.0 7.0 3.0
; given %zs f32: 3.0 4.0 -9.0 2.0
; expect %fmed3 f32: 2.0 4.0 -2.0 2.0
define amdgpu_kernel void @median(ptr %xs, ptr %ys, ptr %zs, ptr %fmed3) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %fmed3.result = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float %z)
  call void @put.f32(ptr %fmed3, float %fmed3.result)
  ret void
}

; A fraction stays below 1.
; given %xs f32: 2.75 -2.75 -1e-10 0.1875
; given %ns i32: 3 -2 10 200
; expect %fract f32: 0.75 0.25 0.99999994 0.1875
; expect %mantissa f32: 0.6875 -0.6875 -0.8589935 0.75
; expect %exponent i32: 2 2 -33 -2
; expect %ldexp f32: 22.0 -0.6875 -1.024e-07 inf
define amdgpu_kernel void @parts_of_a_float(
    ptr %xs, ptr %ns, ptr %fract, ptr %mantissa, ptr %exponent, ptr %ldexp) {
  %x = call float @get.f32(ptr %xs)
  %n = call i32 @get.i32(ptr %ns)
  %fract.result = call float @llvm.amdgcn.fract.f32(float %x)
  call void @put.f32(ptr %fract, float %fract.result)
  %mantissa.result = call float @llvm.amdgcn.frexp.mant.f32(float %x)
  call void @put.f32(ptr %mantissa, float %mantissa.result)
  %exponent.result = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float %x)
  call void @put.i32(ptr %exponent, i32 %exponent.result)
  %ldexp.result = call float @llvm.amdgcn.ldexp.f32(float %x, i32 %n)
  call void @put.f32(ptr %ldexp, float %ldexp.result)
  ret void
}

; Bit 1 of the mask stands for quiet NaNs, and bits 2 to 9 for the classes from -inf to +inf.
;; grid = [9]
;; workgroup = [9]
; given %xs f32: nan -inf -1.0 -1e-40 -0.0 0.0 1e-40 1.0 inf
; given %owns u32: 2 4 8 16 32 64 128 0x100 0x200
; given %others u32: 0x3fd 0x3fb 0x3f7 0x3ef 0x3df 0x3bf 0x37f 0x2ff 0x1ff
; expect %in.own i8: 1 1 1 1 1 1 1 1 1
; expect %in.other i8: 0 0 0 0 0 0 0 0 0
define amdgpu_kernel void @classes(ptr %xs, ptr %owns, ptr %others, ptr %in.own, ptr %in.other) {
  %x = call float @get.f32(ptr %xs)
  %own = call i32 @get.i32(ptr %owns)
  %other = call i32 @get.i32(ptr %others)
  %in.own.result = call i1 @llvm.amdgcn.class.f32(float %x, i32 %own)
  call void @put.i1(ptr %in.own, i1 %in.own.result)
  %in.other.result = call i1 @llvm.amdgcn.class.f32(float %x, i32 %other)
  call void @put.i1(ptr %in.other, i1 %in.other.result)
  ret void
}

; A lane for each face, and two in which axes tie.
;; grid = [8]
;; workgroup = [8]
; given %xs f32: 5.0 -5.0 1.0 1.0 1.0 1.0 4.0 4.0
; given %ys f32: 2.0 2.0 6.0 -6.0 2.0 2.0 4.0 -4.0
; given %zs f32: 3.0 3.0 3.0 3.0 7.0 -7.0 -4.0 1.0
; expect %id f32: 0.0 1.0 2.0 3.0 4.0 5.0 5.0 3.0
; expect %sc f32: -3.0 3.0 1.0 1.0 1.0 -1.0 -4.0 4.0
; expect %tc f32: -2.0 -2.0 3.0 -3.0 -2.0 -2.0 -4.0 -1.0
; expect %ma f32: 10.0 -10.0 12.0 -12.0 14.0 -14.0 -8.0 -8.0
define amdgpu_kernel void @cube_maps(
    ptr %xs, ptr %ys, ptr %zs, ptr %id, ptr %sc, ptr %tc, ptr %ma) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %id.result = call float @llvm.amdgcn.cubeid(float %x, float %y, float %z)
  call void @put.f32(ptr %id, float %id.result)
  %sc.result = call float @llvm.amdgcn.cubesc(float %x, float %y, float %z)
  call void @put.f32(ptr %sc, float %sc.result)
  %tc.result = call float @llvm.amdgcn.cubetc(float %x, float %y, float %z)
  call void @put.f32(ptr %tc, float %tc.result)
  %ma.result = call float @llvm.amdgcn.cubema(float %x, float %y, float %z)
  call void @put.f32(ptr %ma, float %ma.result)
  ret void
}

; A large operand skips the digits that only give whole turns.
; given %xs f64: 1.0 1.0 1e30 1e300
; given %segments i32: 0 1 2 0
; expect %digits f64: 0.6366197723675813 7.166494911215067e-17 2.8001022748402513e-46 8.958354634234815e-246
define amdgpu_kernel void @digits_of_two_over_pi(ptr %xs, ptr %segments, ptr %digits) {
  %x = call double @get.f64(ptr %xs)
  %segment = call i32 @get.i32(ptr %segments)
  %digits.result = call double @llvm.amdgcn.trig.preop.f64(double %x, i32 %segment)
  call void @put.f64(ptr %digits, double %digits.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal float @get.f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  %value = load float, ptr %at
  ret float %value
}

define internal double @get.f64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  %value = load double, ptr %at
  ret double %value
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

define internal void @put.f64(ptr %array, double %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  store double %value, ptr %at
  ret void
}

define internal void @put.i1(ptr %array, i1 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr %array, i32 %lane
  %byte = zext i1 %value to i8
  store i8 %byte, ptr %at
  ret void
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}
