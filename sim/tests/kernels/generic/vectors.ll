; Reductions and rearrangements of vectors, with a vector in each work-item. The values follow the
; definitions in the LangRef of LLVM 22.
target triple = "amdgcn-amd-amdhsa"

declare <4 x i32> @llvm.vector.splice.v4i32(<4 x i32>, <4 x i32>, i32)

;; grid = [2]
;; workgroup = [2]
; given %xs i32: 22 -10 55 -30 7 3 11 19
; expect %add i32: 37 40
; expect %mul i32: 363000 4389
; expect %and i32: 2 3
; expect %or i32: -9 31
; expect %xor i32: 53 28
define amdgpu_kernel void @integer_reductions(
    ptr %xs, ptr %add, ptr %mul, ptr %and, ptr %or, ptr %xor) {
  %x = call <4 x i32> @get.v4i32(ptr %xs)
  %add.result = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %add, i32 %add.result)
  %mul.result = call i32 @llvm.vector.reduce.mul.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %mul, i32 %mul.result)
  %and.result = call i32 @llvm.vector.reduce.and.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %and, i32 %and.result)
  %or.result = call i32 @llvm.vector.reduce.or.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %or, i32 %or.result)
  %xor.result = call i32 @llvm.vector.reduce.xor.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %xor, i32 %xor.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %xs i32: 22 -10 55 -30 7 3 11 19
; expect %smin i32: -30 3
; expect %smax i32: 55 19
; expect %umin i32: 22 3
; expect %umax i32: -10 19
define amdgpu_kernel void @integer_extremes(ptr %xs, ptr %smin, ptr %smax, ptr %umin, ptr %umax) {
  %x = call <4 x i32> @get.v4i32(ptr %xs)
  %smin.result = call i32 @llvm.vector.reduce.smin.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %smax.result = call i32 @llvm.vector.reduce.smax.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umin.result = call i32 @llvm.vector.reduce.umin.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %umax.result = call i32 @llvm.vector.reduce.umax.v4i32(<4 x i32> %x)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

; A sum goes from the start value through the elements in order, so the second loses its ones until
; the large terms cancel.
;; grid = [3]
;; workgroup = [3]
; given %xs f32: 1.5 -8.0 0.25 3.0 1e08 1.0 -1e08 1.0 2.0 nan -4.0 7.0
; expect %fadd f32: -1.25 1.0 nan
; expect %fmul f32: -18.0 -2e16 nan
; expect %fmin f32: -8.0 -1e08 -4.0
; expect %fmax f32: 3.0 1e08 7.0
; expect %fminimum f32: -8.0 -1e08 nan
; expect %fmaximum f32: 3.0 1e08 nan
define amdgpu_kernel void @float_reductions(
    ptr %xs, ptr %fadd, ptr %fmul, ptr %fmin, ptr %fmax, ptr %fminimum, ptr %fmaximum) {
  %x = call <4 x float> @get.v4f32(ptr %xs)
  %fadd.result = call float @llvm.vector.reduce.fadd.v4f32(float 2.0, <4 x float> %x)
  call void @put.f32(ptr %fadd, float %fadd.result)
  %fmul.result = call float @llvm.vector.reduce.fmul.v4f32(float 2.0, <4 x float> %x)
  call void @put.f32(ptr %fmul, float %fmul.result)
  %fmin.result = call float @llvm.vector.reduce.fmin.v4f32(<4 x float> %x)
  call void @put.f32(ptr %fmin, float %fmin.result)
  %fmax.result = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %x)
  call void @put.f32(ptr %fmax, float %fmax.result)
  %fminimum.result = call float @llvm.vector.reduce.fminimum.v4f32(<4 x float> %x)
  call void @put.f32(ptr %fminimum, float %fminimum.result)
  %fmaximum.result = call float @llvm.vector.reduce.fmaximum.v4f32(<4 x float> %x)
  call void @put.f32(ptr %fmaximum, float %fmaximum.result)
  ret void
}

;; grid = [1]
;; workgroup = [1]
; given %xs i32: 1 2 3 4
; given %ys i32: 5 6 7 8
; given %pairs i32: 20 30
; expect %extract i32: 3 4
; expect %insert i32: 1 2 20 30
; expect %reverse i32: 4 3 2 1
define amdgpu_kernel void @slices(
    ptr %xs, ptr %ys, ptr %pairs, ptr %extract, ptr %insert, ptr %reverse) {
  %x = call <4 x i32> @get.v4i32(ptr %xs)
  %y = call <4 x i32> @get.v4i32(ptr %ys)
  %pair = call <2 x i32> @get.v2i32(ptr %pairs)
  %extract.result = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %x, i64 2)
  call void @put.v2i32(ptr %extract, <2 x i32> %extract.result)
  %insert.result = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> %x, <2 x i32> %pair, i64 2)
  call void @put.v4i32(ptr %insert, <4 x i32> %insert.result)
  %reverse.result = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %x)
  call void @put.v4i32(ptr %reverse, <4 x i32> %reverse.result)
  ret void
}

; The form without a direction is that of earlier releases, where a negative count goes right.
;; grid = [1]
;; workgroup = [1]
; given %xs i32: 1 2 3 4
; given %ys i32: 5 6 7 8
; expect %left i32: 2 3 4 5
; expect %right i32: 4 5 6 7
; expect %forward i32: 4 5 6 7
; expect %backward i32: 2 3 4 5
define amdgpu_kernel void @splices(
    ptr %xs, ptr %ys, ptr %left, ptr %right, ptr %forward, ptr %backward) {
  %x = call <4 x i32> @get.v4i32(ptr %xs)
  %y = call <4 x i32> @get.v4i32(ptr %ys)
  %left.result = call <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32> %x, <4 x i32> %y, i32 1)
  call void @put.v4i32(ptr %left, <4 x i32> %left.result)
  %right.result = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %x, <4 x i32> %y, i32 1)
  call void @put.v4i32(ptr %right, <4 x i32> %right.result)
  %forward.result = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %x, <4 x i32> %y, i32 3)
  call void @put.v4i32(ptr %forward, <4 x i32> %forward.result)
  %backward.result = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %x, <4 x i32> %y, i32 -3)
  call void @put.v4i32(ptr %backward, <4 x i32> %backward.result)
  ret void
}

;; grid = [1]
;; workgroup = [1]
; given %as i32: 1 2
; given %bs i32: 3 4
; given %cs i32: 5 6
; given %ds i32: 7 8
; expect %of2 i32: 1 3 2 4
; expect %of3 i32: 1 3 5 2 4 6
; expect %of4 i32: 1 3 5 7 2 4 6 8
define amdgpu_kernel void @interleaving(
    ptr %as, ptr %bs, ptr %cs, ptr %ds, ptr %of2, ptr %of3, ptr %of4) {
  %a = call <2 x i32> @get.v2i32(ptr %as)
  %b = call <2 x i32> @get.v2i32(ptr %bs)
  %c = call <2 x i32> @get.v2i32(ptr %cs)
  %d = call <2 x i32> @get.v2i32(ptr %ds)
  %of2.result = call <4 x i32> @llvm.vector.interleave2.v4i32(<2 x i32> %a, <2 x i32> %b)
  call void @put.v4i32(ptr %of2, <4 x i32> %of2.result)
  %of3.result = call <6 x i32> @llvm.vector.interleave3.v6i32(<2 x i32> %a, <2 x i32> %b, <2 x i32> %c)
  call void @put.v6i32(ptr %of3, <6 x i32> %of3.result)
  %of4.result = call <8 x i32> @llvm.vector.interleave4.v8i32(<2 x i32> %a, <2 x i32> %b, <2 x i32> %c, <2 x i32> %d)
  call void @put.v8i32(ptr %of4, <8 x i32> %of4.result)
  ret void
}

;; grid = [1]
;; workgroup = [1]
; given %xs i32: 1 2 3 4
; expect %part0 i32: 1 3
; expect %part1 i32: 2 4
define amdgpu_kernel void @deinterleaving_by_2(ptr %xs, ptr %part0, ptr %part1) {
  %x = call <4 x i32> @get.v4i32(ptr %xs)
  %parts = call { <2 x i32>, <2 x i32> } @llvm.vector.deinterleave2.v4i32(<4 x i32> %x)
  %part0.result = extractvalue { <2 x i32>, <2 x i32> } %parts, 0
  call void @put.v2i32(ptr %part0, <2 x i32> %part0.result)
  %part1.result = extractvalue { <2 x i32>, <2 x i32> } %parts, 1
  call void @put.v2i32(ptr %part1, <2 x i32> %part1.result)
  ret void
}

;; grid = [1]
;; workgroup = [1]
; given %xs i32: 1 2 3 4 5 6
; expect %part0 i32: 1 4
; expect %part1 i32: 2 5
; expect %part2 i32: 3 6
define amdgpu_kernel void @deinterleaving_by_3(ptr %xs, ptr %part0, ptr %part1, ptr %part2) {
  %x = call <6 x i32> @get.v6i32(ptr %xs)
  %parts = call { <2 x i32>, <2 x i32>, <2 x i32> } @llvm.vector.deinterleave3.v6i32(<6 x i32> %x)
  %part0.result = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 0
  call void @put.v2i32(ptr %part0, <2 x i32> %part0.result)
  %part1.result = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 1
  call void @put.v2i32(ptr %part1, <2 x i32> %part1.result)
  %part2.result = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 2
  call void @put.v2i32(ptr %part2, <2 x i32> %part2.result)
  ret void
}

;; grid = [1]
;; workgroup = [1]
; given %xs i32: 1 2 3 4 5 6 7 8
; expect %part0 i32: 1 5
; expect %part1 i32: 2 6
; expect %part2 i32: 3 7
; expect %part3 i32: 4 8
define amdgpu_kernel void @deinterleaving_by_4(
    ptr %xs, ptr %part0, ptr %part1, ptr %part2, ptr %part3) {
  %x = call <8 x i32> @get.v8i32(ptr %xs)
  %parts = call { <2 x i32>, <2 x i32>, <2 x i32>, <2 x i32> } @llvm.vector.deinterleave4.v8i32(<8 x i32> %x)
  %part0.result = extractvalue { <2 x i32>, <2 x i32>, <2 x i32>, <2 x i32> } %parts, 0
  call void @put.v2i32(ptr %part0, <2 x i32> %part0.result)
  %part1.result = extractvalue { <2 x i32>, <2 x i32>, <2 x i32>, <2 x i32> } %parts, 1
  call void @put.v2i32(ptr %part1, <2 x i32> %part1.result)
  %part2.result = extractvalue { <2 x i32>, <2 x i32>, <2 x i32>, <2 x i32> } %parts, 2
  call void @put.v2i32(ptr %part2, <2 x i32> %part2.result)
  %part3.result = extractvalue { <2 x i32>, <2 x i32>, <2 x i32>, <2 x i32> } %parts, 3
  call void @put.v2i32(ptr %part3, <2 x i32> %part3.result)
  ret void
}

; An element of the mask is set if the base plus its index is below 200, as unsigned numbers.
;; grid = [3]
;; workgroup = [3]
; given %bases u8: 0 198 200
; expect %steps i8: 0 1 2 3 0 1 2 3 0 1 2 3
; expect %active i8: 1 1 1 1 1 1 0 0 0 0 0 0
define amdgpu_kernel void @counting(ptr %bases, ptr %steps, ptr %active) {
  %base = call i8 @get.i8(ptr %bases)
  %steps.result = call <4 x i8> @llvm.stepvector.v4i8()
  call void @put.v4i8(ptr %steps, <4 x i8> %steps.result)
  %mask = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i8(i8 %base, i8 200)
  %bytes = zext <4 x i1> %mask to <4 x i8>
  call void @put.v4i8(ptr %active, <4 x i8> %bytes)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal i8 @get.i8(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr %array, i32 %lane
  %value = load i8, ptr %at
  ret i8 %value
}

define internal <2 x i32> @get.v2i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i32>, ptr %array, i32 %lane
  %value = load <2 x i32>, ptr %at
  ret <2 x i32> %value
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

define internal <6 x i32> @get.v6i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <6 x i32>, ptr %array, i32 %lane
  %value = load <6 x i32>, ptr %at
  ret <6 x i32> %value
}

define internal <8 x i32> @get.v8i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <8 x i32>, ptr %array, i32 %lane
  %value = load <8 x i32>, ptr %at
  ret <8 x i32> %value
}

define internal void @put.f32(ptr %array, float %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  store float %value, ptr %at
  ret void
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}

define internal void @put.v2i32(ptr %array, <2 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i32>, ptr %array, i32 %lane
  store <2 x i32> %value, ptr %at
  ret void
}

define internal void @put.v4i32(ptr %array, <4 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  store <4 x i32> %value, ptr %at
  ret void
}

define internal void @put.v4i8(ptr %array, <4 x i8> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i8>, ptr %array, i32 %lane
  store <4 x i8> %value, ptr %at
  ret void
}

define internal void @put.v6i32(ptr %array, <6 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <6 x i32>, ptr %array, i32 %lane
  store <6 x i32> %value, ptr %at
  ret void
}

define internal void @put.v8i32(ptr %array, <8 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <8 x i32>, ptr %array, i32 %lane
  store <8 x i32> %value, ptr %at
  ret void
}
