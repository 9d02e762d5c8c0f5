; Masks of lanes, and reductions over the active lanes. The values follow the pseudocode of the RDNA
; 3, RDNA 4 and CDNA 4 ISA manuals, and LLVM's IntrinsicsAMDGPU.td.
target triple = "amdgcn-amd-amdhsa"

; The 60 inactive lanes do not count. `sub` starts from 0, as in the code that llc makes of it.
; given %xs i32: 22 -10 55 30
; expect %add i32: 97 97 97 97
; expect %sub i32: -97 -97 -97 -97
; expect %and i32: 22 22 22 22
; expect %or i32: -1 -1 -1 -1
; expect %xor i32: -55 -55 -55 -55
define amdgpu_kernel void @integer_reductions(
    ptr %xs, ptr %add, ptr %sub, ptr %and, ptr %or, ptr %xor) {
  %x = call i32 @get.i32(ptr %xs)
  %add.result = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %x, i32 0)
  call void @put.i32(ptr %add, i32 %add.result)
  %sub.result = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 %x, i32 0)
  call void @put.i32(ptr %sub, i32 %sub.result)
  %and.result = call i32 @llvm.amdgcn.wave.reduce.and.i32(i32 %x, i32 0)
  call void @put.i32(ptr %and, i32 %and.result)
  %or.result = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %x, i32 0)
  call void @put.i32(ptr %or, i32 %or.result)
  %xor.result = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 %x, i32 0)
  call void @put.i32(ptr %xor, i32 %xor.result)
  ret void
}

; given %xs i32: 22 -10 55 -30
; expect %min i32: -30 -30 -30 -30
; expect %max i32: 55 55 55 55
; expect %umin i32: 22 22 22 22
; expect %umax i32: -10 -10 -10 -10
define amdgpu_kernel void @least_and_greatest(ptr %xs, ptr %min, ptr %max, ptr %umin, ptr %umax) {
  %x = call i32 @get.i32(ptr %xs)
  %min.result = call i32 @llvm.amdgcn.wave.reduce.min.i32(i32 %x, i32 0)
  call void @put.i32(ptr %min, i32 %min.result)
  %max.result = call i32 @llvm.amdgcn.wave.reduce.max.i32(i32 %x, i32 0)
  call void @put.i32(ptr %max, i32 %max.result)
  %umin.result = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %x, i32 0)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %umax.result = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

; given %xs f32: 1.5 -8.0 0.25 3.0
; expect %fadd f32: -3.25 -3.25 -3.25 -3.25
; expect %fsub f32: 3.25 3.25 3.25 3.25
; expect %fmin f32: -8.0 -8.0 -8.0 -8.0
; expect %fmax f32: 3.0 3.0 3.0 3.0
define amdgpu_kernel void @float_reductions(ptr %xs, ptr %fadd, ptr %fsub, ptr %fmin, ptr %fmax) {
  %x = call float @get.f32(ptr %xs)
  %fadd.result = call float @llvm.amdgcn.wave.reduce.fadd.f32(float %x, i32 0)
  call void @put.f32(ptr %fadd, float %fadd.result)
  %fsub.result = call float @llvm.amdgcn.wave.reduce.fsub.f32(float %x, i32 0)
  call void @put.f32(ptr %fsub, float %fsub.result)
  %fmin.result = call float @llvm.amdgcn.wave.reduce.fmin.f32(float %x, i32 0)
  call void @put.f32(ptr %fmin, float %fmin.result)
  %fmax.result = call float @llvm.amdgcn.wave.reduce.fmax.f32(float %x, i32 0)
  call void @put.f32(ptr %fmax, float %fmax.result)
  ret void
}

; The predicates have LLVM's numbers: 40 is slt, 36 ult, 4 olt and 11 uge.
; given %is i32: -1 1 5 2
; given %xs f32: 1.0 nan 3.0 -2.0
; expect %slt u64: 3 3 3 3
; expect %ult u64: 2 2 2 2
; expect %olt u64: 9 9 9 9
; expect %uge u64: 6 6 6 6
define amdgpu_kernel void @comparisons(ptr %is, ptr %xs, ptr %slt, ptr %ult, ptr %olt, ptr %uge) {
  %i = call i32 @get.i32(ptr %is)
  %x = call float @get.f32(ptr %xs)
  %slt.result = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %i, i32 2, i32 40)
  call void @put.i64(ptr %slt, i64 %slt.result)
  %ult.result = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %i, i32 2, i32 36)
  call void @put.i64(ptr %ult, i64 %ult.result)
  %olt.result = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float 2.0, i32 4)
  call void @put.i64(ptr %olt, i64 %olt.result)
  %uge.result = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float 2.0, i32 11)
  call void @put.i64(ptr %uge, i64 %uge.result)
  ret void
}

;; grid = [8]
;; workgroup = [8]
; expect %ballot u64: 2 2 2 2 2 2 2 2
; expect %inverse i8: 1 0 1 0 0 0 1 1
; expect %quad i8: 1 1 1 1 0 0 0 0
define amdgpu_kernel void @ballots(ptr %ballot, ptr %inverse, ptr %quad) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %is.second = icmp eq i32 %lane, 1
  %ballot.result = call i64 @llvm.amdgcn.ballot.i64(i1 %is.second)
  call void @put.i64(ptr %ballot, i64 %ballot.result)
  %inverse.result = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 u0xc5)
  call void @put.i1(ptr %inverse, i1 %inverse.result)
  %quad.result = call i1 @llvm.amdgcn.wqm.vote(i1 %is.second)
  call void @put.i1(ptr %quad, i1 %quad.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; expect %low i32: 10 11 11 12 12 13 14 14 14 15 15 15 15 15 15 15
; expect %low[16] i32: 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15
; expect %low[32] i32: 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16
; expect %low[48] i32: 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16
; expect %high i32: 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20
; expect %high[16] i32: 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20
; expect %high[32] i32: 20 21 21 22 23 23 23 23 23 23 23 23 23 24 25 26
; expect %high[48] i32: 27 27 27 27 27 27 27 27 27 27 27 27 27 28 28 28
define amdgpu_kernel void @bits_below_the_lane(ptr %low, ptr %high) {
  %low.result = call i32 @llvm.amdgcn.mbcnt.lo(i32 u0x80000135, i32 10)
  call void @put.i32(ptr %low, i32 %low.result)
  %high.result = call i32 @llvm.amdgcn.mbcnt.hi(i32 u0x9000f00d, i32 20)
  call void @put.i32(ptr %high, i32 %high.result)
  ret void
}

;; grid = [1]
;; workgroup = [1]
; given %xs u32: 0x80130a04
; given %ys u64: 0x1000200080130a04
; expect %quadmask32 u32: 181
; expect %wqm32 u32: 0xf0ff0f0f
; expect %quadmask64 u64: 0x88b5
; expect %wqm64 u64: 0xf000f000f0ff0f0f
; expect %doubled u64: 0xc000030f00cc0030
define amdgpu_kernel void @scalar_masks(
    ptr %xs, ptr %ys, ptr %quadmask32, ptr %wqm32, ptr %quadmask64, ptr %wqm64, ptr %doubled) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i64 @get.i64(ptr %ys)
  %quadmask32.result = call i32 @llvm.amdgcn.s.quadmask.i32(i32 %x)
  call void @put.i32(ptr %quadmask32, i32 %quadmask32.result)
  %wqm32.result = call i32 @llvm.amdgcn.s.wqm.i32(i32 %x)
  call void @put.i32(ptr %wqm32, i32 %wqm32.result)
  %quadmask64.result = call i64 @llvm.amdgcn.s.quadmask.i64(i64 %y)
  call void @put.i64(ptr %quadmask64, i64 %quadmask64.result)
  %wqm64.result = call i64 @llvm.amdgcn.s.wqm.i64(i64 %y)
  call void @put.i64(ptr %wqm64, i64 %wqm64.result)
  %doubled.result = call i64 @llvm.amdgcn.s.bitreplicate(i32 %x)
  call void @put.i64(ptr %doubled, i64 %doubled.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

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

define internal i64 @get.i64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  %value = load i64, ptr %at
  ret i64 %value
}

define internal void @put.f32(ptr %array, float %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  store float %value, ptr %at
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

define internal void @put.i64(ptr %array, i64 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  store i64 %value, ptr %at
  ret void
}
