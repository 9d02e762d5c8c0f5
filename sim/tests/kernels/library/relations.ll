; Tests, selections and shuffles. The values follow the definitions in the OpenCL C specification:
; true is 1 in a scalar, and -1 in a vector.
target triple = "amdgcn-amd-amdhsa"

declare i32 @_Z7isequalff(float, float)
declare i32 @_Z10isnotequalff(float, float)
declare i32 @_Z9isgreaterff(float, float)
declare i32 @_Z14isgreaterequalff(float, float)
declare i32 @_Z6islessff(float, float)
declare i32 @_Z11islessequalff(float, float)
declare i32 @_Z13islessgreaterff(float, float)
declare i32 @_Z9isorderedff(float, float)
declare i32 @_Z11isunorderedff(float, float)
declare i32 @_Z8isfinitef(float)
declare i32 @_Z5isinff(float)
declare i32 @_Z5isnanf(float)
declare i32 @_Z8isnormalf(float)
declare i32 @_Z7signbitf(float)
declare <2 x i32> @_Z6islessDv2_fS_(<2 x float>, <2 x float>)
declare <2 x i32> @_Z5isnanDv2_f(<2 x float>)
declare i32 @_Z3anyDv2_i(<2 x i32>)
declare i32 @_Z3allDv2_i(<2 x i32>)
declare <2 x i32> @_Z6selectDv2_iS_S_(<2 x i32>, <2 x i32>, <2 x i32>)
declare float @_Z6selectffi(float, float, i32)
declare i32 @_Z9bitselectjjj(i32, i32, i32)
declare float @_Z9bitselectfff(float, float, float)
declare <4 x i32> @_Z7shuffleDv4_iDv4_j(<4 x i32>, <4 x i32>)
declare <4 x i32> @_Z8shuffle2Dv4_iS_Dv4_j(<4 x i32>, <4 x i32>, <4 x i32>)
declare <4 x float> @_Z7shuffleDv2_fDv4_j(<2 x float>, <4 x i32>)
declare <4 x float> @_Z8shuffle2Dv2_fS_Dv4_j(<2 x float>, <2 x float>, <4 x i32>)

;; grid = [5]
;; workgroup = [5]
; given %xs f32: 1.0 2.0 -0.0 nan 1.0
; given %ys f32: 2.0 1.0 0.0 1.0 nan
; expect %isequal i32: 0 0 1 0 0
; expect %isnotequal i32: 1 1 0 1 1
; expect %isgreater i32: 0 1 0 0 0
; expect %isgreaterequal i32: 0 1 1 0 0
; expect %isless i32: 1 0 0 0 0
; expect %islessequal i32: 1 0 1 0 0
define amdgpu_kernel void @orders(
    ptr %xs, ptr %ys, ptr %isequal, ptr %isnotequal, ptr %isgreater, ptr %isgreaterequal,
    ptr %isless, ptr %islessequal) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %isequal.result = call i32 @_Z7isequalff(float %x, float %y)
  call void @put.i32(ptr %isequal, i32 %isequal.result)
  %isnotequal.result = call i32 @_Z10isnotequalff(float %x, float %y)
  call void @put.i32(ptr %isnotequal, i32 %isnotequal.result)
  %isgreater.result = call i32 @_Z9isgreaterff(float %x, float %y)
  call void @put.i32(ptr %isgreater, i32 %isgreater.result)
  %isgreaterequal.result = call i32 @_Z14isgreaterequalff(float %x, float %y)
  call void @put.i32(ptr %isgreaterequal, i32 %isgreaterequal.result)
  %isless.result = call i32 @_Z6islessff(float %x, float %y)
  call void @put.i32(ptr %isless, i32 %isless.result)
  %islessequal.result = call i32 @_Z11islessequalff(float %x, float %y)
  call void @put.i32(ptr %islessequal, i32 %islessequal.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs f32: 1.0 2.0 -0.0 nan 1.0
; given %ys f32: 2.0 1.0 0.0 1.0 nan
; expect %islessgreater i32: 1 1 0 0 0
; expect %isordered i32: 1 1 1 0 0
; expect %isunordered i32: 0 0 0 1 1
define amdgpu_kernel void @unordered_operands(
    ptr %xs, ptr %ys, ptr %islessgreater, ptr %isordered, ptr %isunordered) {
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %islessgreater.result = call i32 @_Z13islessgreaterff(float %x, float %y)
  call void @put.i32(ptr %islessgreater, i32 %islessgreater.result)
  %isordered.result = call i32 @_Z9isorderedff(float %x, float %y)
  call void @put.i32(ptr %isordered, i32 %isordered.result)
  %isunordered.result = call i32 @_Z11isunorderedff(float %x, float %y)
  call void @put.i32(ptr %isunordered, i32 %isunordered.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %xs f32: nan -inf -1.0 1e-40 -0.0 inf
; expect %isfinite i32: 0 0 1 1 1 0
; expect %isinf i32: 0 1 0 0 0 1
; expect %isnan i32: 1 0 0 0 0 0
; expect %isnormal i32: 0 0 1 0 0 0
; expect %signbit i32: 0 1 1 0 1 0
define amdgpu_kernel void @classes(
    ptr %xs, ptr %isfinite, ptr %isinf, ptr %isnan, ptr %isnormal, ptr %signbit) {
  %x = call float @get.f32(ptr %xs)
  %isfinite.result = call i32 @_Z8isfinitef(float %x)
  call void @put.i32(ptr %isfinite, i32 %isfinite.result)
  %isinf.result = call i32 @_Z5isinff(float %x)
  call void @put.i32(ptr %isinf, i32 %isinf.result)
  %isnan.result = call i32 @_Z5isnanf(float %x)
  call void @put.i32(ptr %isnan, i32 %isnan.result)
  %isnormal.result = call i32 @_Z8isnormalf(float %x)
  call void @put.i32(ptr %isnormal, i32 %isnormal.result)
  %signbit.result = call i32 @_Z7signbitf(float %x)
  call void @put.i32(ptr %signbit, i32 %signbit.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %xs f32: 1.0 3.0 nan -2.0
; given %ys f32: 2.0 2.0
; expect %isless i32: -1 0 0 -1
; expect %isnan i32: 0 0 -1 0
define amdgpu_kernel void @vectors(ptr %xs, ptr %ys, ptr %isless, ptr %isnan) {
  %x = call <2 x float> @get.v2f32(ptr %xs)
  %y = call <2 x float> @get.v2f32(ptr %ys)
  %isless.result = call <2 x i32> @_Z6islessDv2_fS_(<2 x float> %x, <2 x float> %y)
  call void @put.v2i32(ptr %isless, <2 x i32> %isless.result)
  %isnan.result = call <2 x i32> @_Z5isnanDv2_f(<2 x float> %x)
  call void @put.v2i32(ptr %isnan, <2 x i32> %isnan.result)
  ret void
}

; A vector is tested by the highest bit of each element, and a scalar for `select` by all its bits.
; given %tests i32: 1 0 -1 1 2 -2 -5 -6
; given %as i32: 10 11
; given %bs i32: 20 21
; given %flags i32: 0 1 -1 2
; expect %any i32: 0 1 1 1
; expect %all i32: 0 0 0 1
; expect %vector i32: 10 11 20 11 10 21 20 21
; expect %scalar f32: 1.5 2.5 2.5 2.5
define amdgpu_kernel void @highest_bits(
    ptr %tests, ptr %as, ptr %bs, ptr %flags, ptr %any, ptr %all, ptr %vector, ptr %scalar) {
  %test = call <2 x i32> @get.v2i32(ptr %tests)
  %a = call <2 x i32> @get.v2i32(ptr %as)
  %b = call <2 x i32> @get.v2i32(ptr %bs)
  %flag = call i32 @get.i32(ptr %flags)
  %any.result = call i32 @_Z3anyDv2_i(<2 x i32> %test)
  call void @put.i32(ptr %any, i32 %any.result)
  %all.result = call i32 @_Z3allDv2_i(<2 x i32> %test)
  call void @put.i32(ptr %all, i32 %all.result)
  %vector.result = call <2 x i32> @_Z6selectDv2_iS_S_(<2 x i32> %a, <2 x i32> %b, <2 x i32> %test)
  call void @put.v2i32(ptr %vector, <2 x i32> %vector.result)
  %scalar.result = call float @_Z6selectffi(float 1.5, float 2.5, i32 %flag)
  call void @put.f32(ptr %scalar, float %scalar.result)
  ret void
}

;; grid = [2]
;; workgroup = [2]
; given %masks u32: 0xff00f00f 0x80000000
; given %as u32: 0x12345678
; given %bs u32: 0xabcdef01
; given %xs f32: 1.5
; given %ys f32: -4.0
; given %signss f32: -0.0 0.0
; expect %integer u32: 0xab34e671 0x92345678
; expect %float f32: -1.5 1.5
define amdgpu_kernel void @single_bits(
    ptr %masks, ptr %as, ptr %bs, ptr %xs, ptr %ys, ptr %signss, ptr %integer, ptr %float) {
  %mask = call i32 @get.i32(ptr %masks)
  %a = call i32 @get.i32(ptr %as)
  %b = call i32 @get.i32(ptr %bs)
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %signs = call float @get.f32(ptr %signss)
  %integer.result = call i32 @_Z9bitselectjjj(i32 %a, i32 %b, i32 %mask)
  call void @put.i32(ptr %integer, i32 %integer.result)
  %float.result = call float @_Z9bitselectfff(float %x, float %y, float %signs)
  call void @put.f32(ptr %float, float %float.result)
  ret void
}

; Only as many bits of an index count as it takes to name every element.
;; grid = [1]
;; workgroup = [1]
; given %indexs u32: 3 0 6 13
; given %as i32: 10 11 12 13
; given %bs i32: 20 21 22 23
; given %xs f32: 1.5 2.5
; given %ys f32: 3.5 4.5
; expect %integers i32: 13 10 12 11
; expect %integers2 i32: 13 10 22 21
; expect %floats f32: 2.5 1.5 1.5 2.5
; expect %floats2 f32: 4.5 1.5 3.5 2.5
define amdgpu_kernel void @shuffles(
    ptr %indexs, ptr %as, ptr %bs, ptr %xs, ptr %ys, ptr %integers, ptr %integers2, ptr %floats,
    ptr %floats2) {
  %index = call <4 x i32> @get.v4i32(ptr %indexs)
  %a = call <4 x i32> @get.v4i32(ptr %as)
  %b = call <4 x i32> @get.v4i32(ptr %bs)
  %x = call <2 x float> @get.v2f32(ptr %xs)
  %y = call <2 x float> @get.v2f32(ptr %ys)
  %integers.result = call <4 x i32> @_Z7shuffleDv4_iDv4_j(<4 x i32> %a, <4 x i32> %index)
  call void @put.v4i32(ptr %integers, <4 x i32> %integers.result)
  %integers2.result = call <4 x i32> @_Z8shuffle2Dv4_iS_Dv4_j(<4 x i32> %a, <4 x i32> %b, <4 x i32> %index)
  call void @put.v4i32(ptr %integers2, <4 x i32> %integers2.result)
  %floats.result = call <4 x float> @_Z7shuffleDv2_fDv4_j(<2 x float> %x, <4 x i32> %index)
  call void @put.v4f32(ptr %floats, <4 x float> %floats.result)
  %floats2.result = call <4 x float> @_Z8shuffle2Dv2_fS_Dv4_j(<2 x float> %x, <2 x float> %y, <4 x i32> %index)
  call void @put.v4f32(ptr %floats2, <4 x float> %floats2.result)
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

define internal <2 x float> @get.v2f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x float>, ptr %array, i32 %lane
  %value = load <2 x float>, ptr %at
  ret <2 x float> %value
}

define internal <2 x i32> @get.v2i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i32>, ptr %array, i32 %lane
  %value = load <2 x i32>, ptr %at
  ret <2 x i32> %value
}

define internal <4 x i32> @get.v4i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  %value = load <4 x i32>, ptr %at
  ret <4 x i32> %value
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

define internal void @put.v4f32(ptr %array, <4 x float> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr %array, i32 %lane
  store <4 x float> %value, ptr %at
  ret void
}

define internal void @put.v4i32(ptr %array, <4 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  store <4 x i32> %value, ptr %at
  ret void
}
