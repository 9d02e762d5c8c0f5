; Overloads at other widths than 32 bits, and rarer signatures. The values follow the pseudocode of
; the RDNA 3, RDNA 4 and CDNA 4 ISA manuals. An approximate result is the correctly rounded one.
target triple = "amdgcn-amd-amdhsa"

declare float @llvm.amdgcn.fdot2.f32.bf16(<2 x i16>, <2 x i16>, float, i1)

; These keep denormals.
; given %xs f16: 4.0 0.25 6.104e-05 3.05e-05
; expect %rcp f16: 0.25 4.0 16384.0 32768.0
; expect %rsq f16: 0.5 2.0 128.0 181.0
; expect %sqrt f16: 2.0 0.5 0.0078125 0.005524
define amdgpu_kernel void @approximations_f16(ptr %xs, ptr %rcp, ptr %rsq, ptr %sqrt) {
  %x = call half @get.f16(ptr %xs)
  %rcp.result = call half @llvm.amdgcn.rcp.f16(half %x)
  call void @put.f16(ptr %rcp, half %rcp.result)
  %rsq.result = call half @llvm.amdgcn.rsq.f16(half %x)
  call void @put.f16(ptr %rsq, half %rsq.result)
  %sqrt.result = call half @llvm.amdgcn.sqrt.f16(half %x)
  call void @put.f16(ptr %sqrt, half %sqrt.result)
  ret void
}

; An infinity is its own mantissa, with the exponent 0.
; given %xs f16: -2.75 3.05e-05 -0.0 -inf
; expect %mantissa f16: -0.6875 0.5 -0.0 -inf
; expect %exponent i16: 2 -14 0 0
; expect %denormal i8: 0 1 0 0
define amdgpu_kernel void @parts_f16(ptr %xs, ptr %mantissa, ptr %exponent, ptr %denormal) {
  %x = call half @get.f16(ptr %xs)
  %mantissa.result = call half @llvm.amdgcn.frexp.mant.f16(half %x)
  call void @put.f16(ptr %mantissa, half %mantissa.result)
  %exponent.result = call i16 @llvm.amdgcn.frexp.exp.i16.f16(half %x)
  call void @put.i16(ptr %exponent, i16 %exponent.result)
  %denormal.result = call i1 @llvm.amdgcn.class.f16(half %x, i32 u0x90)
  call void @put.i1(ptr %denormal, i1 %denormal.result)
  ret void
}

; These keep denormals.
; given %xs f64: 4.0 0.25 5.562684646268003e-309 16.0
; expect %rcp f64: 0.25 4.0 inf 0.0625
; expect %rsq f64: 0.5 2.0 1.3407807929942597e154 0.25
; expect %sqrt f64: 2.0 0.5 7.458340731200207e-155 4.0
define amdgpu_kernel void @approximations_f64(ptr %xs, ptr %rcp, ptr %rsq, ptr %sqrt) {
  %x = call double @get.f64(ptr %xs)
  %rcp.result = call double @llvm.amdgcn.rcp.f64(double %x)
  call void @put.f64(ptr %rcp, double %rcp.result)
  %rsq.result = call double @llvm.amdgcn.rsq.f64(double %x)
  call void @put.f64(ptr %rsq, double %rsq.result)
  %sqrt.result = call double @llvm.amdgcn.sqrt.f64(double %x)
  call void @put.f64(ptr %sqrt, double %sqrt.result)
  ret void
}

; An infinity is its own mantissa, with the exponent 0.
; given %xs f64: -2.75 1.1125369292536007e-308 -0.0 -inf
; expect %mantissa f64: -0.6875 0.5 -0.0 -inf
; expect %exponent i32: 2 -1022 0 0
; expect %denormal i8: 0 1 0 0
define amdgpu_kernel void @parts_f64(ptr %xs, ptr %mantissa, ptr %exponent, ptr %denormal) {
  %x = call double @get.f64(ptr %xs)
  %mantissa.result = call double @llvm.amdgcn.frexp.mant.f64(double %x)
  call void @put.f64(ptr %mantissa, double %mantissa.result)
  %exponent.result = call i32 @llvm.amdgcn.frexp.exp.i32.f64(double %x)
  call void @put.i32(ptr %exponent, i32 %exponent.result)
  %denormal.result = call i1 @llvm.amdgcn.class.f64(double %x, i32 u0x90)
  call void @put.i1(ptr %denormal, i1 %denormal.result)
  ret void
}

; given %xs u64: 0x1100000001 0x2200000002 0x3300000003 0xff00000004
; expect %read u64: 0x3300000003 0x3300000003 0x3300000003 0x3300000003
; expect %mirrored u64: 0xff00000004 0x3300000003 0x2200000002 0x1100000001
; expect %sum u64: 0x1650000000a 0x1650000000a 0x1650000000a 0x1650000000a
define amdgpu_kernel void @wide_values_between_lanes(ptr %xs, ptr %read, ptr %mirrored, ptr %sum) {
  %x = call i64 @get.i64(ptr %xs)
  %read.result = call i64 @llvm.amdgcn.readlane.i64(i64 %x, i32 2)
  call void @put.i64(ptr %read, i64 %read.result)
  %mirrored.result = call i64 @llvm.amdgcn.update.dpp.i64(i64 0, i64 %x, i32 u0x1b, i32 15, i32 15, i1 false)
  call void @put.i64(ptr %mirrored, i64 %mirrored.result)
  %sum.result = call i64 @llvm.amdgcn.wave.reduce.add.i64(i64 %x, i32 0)
  call void @put.i64(ptr %sum, i64 %sum.result)
  ret void
}

; Older releases pass these as `i16`.
;; grid = [1]
;; workgroup = [1]
; with gfx1100
; given %xs u16: 0x3fc0 0xc000
; given %ys u16: 0x4040 0x40a0
; expect %dot f32: -5.25
define amdgpu_kernel void @bfloats_as_integers(ptr %xs, ptr %ys, ptr %dot) {
  %x = call <2 x i16> @get.v2i16(ptr %xs)
  %y = call <2 x i16> @get.v2i16(ptr %ys)
  %dot.result = call float @llvm.amdgcn.fdot2.f32.bf16(<2 x i16> %x, <2 x i16> %y, float 0.25, i1 false)
  call void @put.f32(ptr %dot, float %dot.result)
  ret void
}

; The sum carries into the high word, and the minimum is decided there.
; given %cells u64: 0xffffffff 0x8000000000000000 0x100000000 5
; given %operands u64: 1 7 0xffffffff 0x200000001
; expect %add u64: 0xffffffff 0x8000000000000000 0x100000000 5
; expect %cells u64: 0x100000000 0x8000000000000007 0x1ffffffff 0x200000006
; expect %smin u64: 0xffffffff 0x8000000000000000 0x100000000 5
; expect %cells[4] u64: 1 0x8000000000000000 0xffffffff 5
define amdgpu_kernel void @wide_buffer_atomics(
    ptr addrspace(1) %cells, ptr %operands, ptr %add, ptr %smin) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i64 @get.i64(ptr %operands)
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %cells, i16 0, i64 64, i32 u0x27000)
  %offset = shl i32 %lane, 3
  %add.result = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i64(i64 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @put.i64(ptr %add, i64 %add.result)
  %smin.result = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.smin.i64(i64 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 32, i32 0)
  call void @put.i64(ptr %smin, i64 %smin.result)
  ret void
}

; A new one has index 0 and offset 0.
;; grid = [1]
;; workgroup = [1]
; with gfx1200
; given %cells i32: 10 11 12 13
; expect %out i32: 11
define amdgpu_kernel void @strided_pointer(ptr addrspace(1) %cells, ptr %out) {
  %strided = call ptr addrspace(9) @llvm.amdgcn.make.buffer.rsrc.p9.p1(ptr addrspace(1) %cells, i16 8, i64 2, i32 u0x11027000)
  %field = getelementptr i32, ptr addrspace(9) %strided, i32 1
  %value = load i32, ptr addrspace(9) %field
  call void @put.i32(ptr %out, i32 %value)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal half @get.f16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr half, ptr %array, i32 %lane
  %value = load half, ptr %at
  ret half %value
}

define internal double @get.f64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  %value = load double, ptr %at
  ret double %value
}

define internal i64 @get.i64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  %value = load i64, ptr %at
  ret i64 %value
}

define internal <2 x i16> @get.v2i16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i16>, ptr %array, i32 %lane
  %value = load <2 x i16>, ptr %at
  ret <2 x i16> %value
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

define internal void @put.i16(ptr %array, i16 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i16, ptr %array, i32 %lane
  store i16 %value, ptr %at
  ret void
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}

define internal void @put.i64(ptr %array, i64 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  store i64 %value, ptr %at
  ret void
}
