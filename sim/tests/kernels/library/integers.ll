; The integer functions, each as signed and as unsigned on the same bits. The values follow the
; definitions in the OpenCL C specification.
target triple = "amdgcn-amd-amdhsa"

declare i8 @_Z3absc(i8)
declare i8 @_Z3absh(i8)
declare i8 @_Z8abs_diffcc(i8, i8)
declare i8 @_Z8abs_diffhh(i8, i8)
declare i8 @_Z7add_satcc(i8, i8)
declare i8 @_Z7add_sathh(i8, i8)
declare i8 @_Z7sub_satcc(i8, i8)
declare i8 @_Z7sub_sathh(i8, i8)
declare i8 @_Z4haddcc(i8, i8)
declare i8 @_Z4haddhh(i8, i8)
declare i8 @_Z5rhaddcc(i8, i8)
declare i8 @_Z5rhaddhh(i8, i8)
declare i8 @_Z3mincc(i8, i8)
declare i8 @_Z3minhh(i8, i8)
declare i8 @_Z3maxcc(i8, i8)
declare i8 @_Z3maxhh(i8, i8)
declare i8 @_Z5clampccc(i8, i8, i8)
declare i8 @_Z5clamphhh(i8, i8, i8)
declare i8 @_Z6mul_hicc(i8, i8)
declare i8 @_Z6mul_hihh(i8, i8)
declare i8 @_Z6mad_hiccc(i8, i8, i8)
declare i8 @_Z6mad_hihhh(i8, i8, i8)
declare i8 @_Z7mad_satccc(i8, i8, i8)
declare i8 @_Z7mad_sathhh(i8, i8, i8)
declare i32 @_Z5mul24ii(i32, i32)
declare i32 @_Z5mad24iii(i32, i32, i32)
declare i32 @_Z5mul24jj(i32, i32)
declare i32 @_Z5mad24jjj(i32, i32, i32)
declare i16 @_Z3clzt(i16)
declare i16 @_Z3ctzt(i16)
declare i16 @_Z8popcountt(i16)
declare i16 @_Z6rotatett(i16, i16)
declare i16 @_Z8upsamplech(i8, i8)

;; grid = [5]
;; workgroup = [5]
; given %xs i8: 100 -100 -1 5 -128
; given %ys i8: 101 100 2 8 -1
; expect %abs.signed u8: 100 100 1 5 128
; expect %abs.unsigned u8: 100 156 255 5 128
; expect %abs_diff.signed u8: 1 200 3 3 127
; expect %abs_diff.unsigned u8: 1 56 253 3 127
define amdgpu_kernel void @distances(
    ptr %xs, ptr %ys, ptr %abs.signed, ptr %abs.unsigned, ptr %abs_diff.signed,
    ptr %abs_diff.unsigned) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %abs.signed.result = call i8 @_Z3absc(i8 %x)
  call void @put.i8(ptr %abs.signed, i8 %abs.signed.result)
  %abs.unsigned.result = call i8 @_Z3absh(i8 %x)
  call void @put.i8(ptr %abs.unsigned, i8 %abs.unsigned.result)
  %abs_diff.signed.result = call i8 @_Z8abs_diffcc(i8 %x, i8 %y)
  call void @put.i8(ptr %abs_diff.signed, i8 %abs_diff.signed.result)
  %abs_diff.unsigned.result = call i8 @_Z8abs_diffhh(i8 %x, i8 %y)
  call void @put.i8(ptr %abs_diff.unsigned, i8 %abs_diff.unsigned.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs i8: 100 -100 -1 5 -128
; given %ys i8: 101 100 2 8 -1
; expect %add_sat.signed i8: 127 0 1 13 -128
; expect %add_sat.unsigned u8: 201 255 255 13 255
; expect %sub_sat.signed i8: -1 -128 -3 -3 -127
; expect %sub_sat.unsigned u8: 0 56 253 0 0
define amdgpu_kernel void @saturation(
    ptr %xs, ptr %ys, ptr %add_sat.signed, ptr %add_sat.unsigned, ptr %sub_sat.signed,
    ptr %sub_sat.unsigned) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %add_sat.signed.result = call i8 @_Z7add_satcc(i8 %x, i8 %y)
  call void @put.i8(ptr %add_sat.signed, i8 %add_sat.signed.result)
  %add_sat.unsigned.result = call i8 @_Z7add_sathh(i8 %x, i8 %y)
  call void @put.i8(ptr %add_sat.unsigned, i8 %add_sat.unsigned.result)
  %sub_sat.signed.result = call i8 @_Z7sub_satcc(i8 %x, i8 %y)
  call void @put.i8(ptr %sub_sat.signed, i8 %sub_sat.signed.result)
  %sub_sat.unsigned.result = call i8 @_Z7sub_sathh(i8 %x, i8 %y)
  call void @put.i8(ptr %sub_sat.unsigned, i8 %sub_sat.unsigned.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs i8: 100 -100 -1 5 -128
; given %ys i8: 101 100 2 8 -1
; expect %hadd.signed i8: 100 0 0 6 -65
; expect %hadd.unsigned u8: 100 128 128 6 191
; expect %rhadd.signed i8: 101 0 1 7 -64
; expect %rhadd.unsigned u8: 101 128 129 7 192
define amdgpu_kernel void @averages(
    ptr %xs, ptr %ys, ptr %hadd.signed, ptr %hadd.unsigned, ptr %rhadd.signed,
    ptr %rhadd.unsigned) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %hadd.signed.result = call i8 @_Z4haddcc(i8 %x, i8 %y)
  call void @put.i8(ptr %hadd.signed, i8 %hadd.signed.result)
  %hadd.unsigned.result = call i8 @_Z4haddhh(i8 %x, i8 %y)
  call void @put.i8(ptr %hadd.unsigned, i8 %hadd.unsigned.result)
  %rhadd.signed.result = call i8 @_Z5rhaddcc(i8 %x, i8 %y)
  call void @put.i8(ptr %rhadd.signed, i8 %rhadd.signed.result)
  %rhadd.unsigned.result = call i8 @_Z5rhaddhh(i8 %x, i8 %y)
  call void @put.i8(ptr %rhadd.unsigned, i8 %rhadd.unsigned.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs i8: 100 -100 -1 5 -128
; given %ys i8: 101 100 2 8 -1
; expect %min.signed i8: 100 -100 -1 5 -128
; expect %min.unsigned u8: 100 100 2 5 128
; expect %max.signed i8: 101 100 2 8 -1
; expect %max.unsigned u8: 101 156 255 8 255
define amdgpu_kernel void @least_and_greatest(
    ptr %xs, ptr %ys, ptr %min.signed, ptr %min.unsigned, ptr %max.signed, ptr %max.unsigned) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %min.signed.result = call i8 @_Z3mincc(i8 %x, i8 %y)
  call void @put.i8(ptr %min.signed, i8 %min.signed.result)
  %min.unsigned.result = call i8 @_Z3minhh(i8 %x, i8 %y)
  call void @put.i8(ptr %min.unsigned, i8 %min.unsigned.result)
  %max.signed.result = call i8 @_Z3maxcc(i8 %x, i8 %y)
  call void @put.i8(ptr %max.signed, i8 %max.signed.result)
  %max.unsigned.result = call i8 @_Z3maxhh(i8 %x, i8 %y)
  call void @put.i8(ptr %max.unsigned, i8 %max.unsigned.result)
  ret void
}

; given %xs i8: 100 -100 15 5
; given %lows i8: 10
; given %highs i8: 20
; expect %clamp.signed i8: 20 10 15 10
; expect %clamp.unsigned u8: 20 20 15 10
define amdgpu_kernel void @clamps(
    ptr %xs, ptr %lows, ptr %highs, ptr %clamp.signed, ptr %clamp.unsigned) {
  %x = call i8 @get.i8(ptr %xs)
  %low = call i8 @get.i8(ptr %lows)
  %high = call i8 @get.i8(ptr %highs)
  %clamp.signed.result = call i8 @_Z5clampccc(i8 %x, i8 %low, i8 %high)
  call void @put.i8(ptr %clamp.signed, i8 %clamp.signed.result)
  %clamp.unsigned.result = call i8 @_Z5clamphhh(i8 %x, i8 %low, i8 %high)
  call void @put.i8(ptr %clamp.unsigned, i8 %clamp.unsigned.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs i8: 100 -100 -1 5 -128
; given %ys i8: 101 100 2 8 -1
; given %zs i8: 3 -7 127 -128 20
; expect %mul_hi.signed i8: 39 -40 -1 0 0
; expect %mul_hi.unsigned u8: 39 60 1 0 127
; expect %mad_hi.signed i8: 42 -47 126 -128 20
; expect %mad_hi.unsigned u8: 42 53 128 128 147
; expect %mad_sat.signed i8: 127 -128 125 -88 127
; expect %mad_sat.unsigned u8: 255 255 255 168 255
define amdgpu_kernel void @products(
    ptr %xs, ptr %ys, ptr %zs, ptr %mul_hi.signed, ptr %mul_hi.unsigned, ptr %mad_hi.signed,
    ptr %mad_hi.unsigned, ptr %mad_sat.signed, ptr %mad_sat.unsigned) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %z = call i8 @get.i8(ptr %zs)
  %mul_hi.signed.result = call i8 @_Z6mul_hicc(i8 %x, i8 %y)
  call void @put.i8(ptr %mul_hi.signed, i8 %mul_hi.signed.result)
  %mul_hi.unsigned.result = call i8 @_Z6mul_hihh(i8 %x, i8 %y)
  call void @put.i8(ptr %mul_hi.unsigned, i8 %mul_hi.unsigned.result)
  %mad_hi.signed.result = call i8 @_Z6mad_hiccc(i8 %x, i8 %y, i8 %z)
  call void @put.i8(ptr %mad_hi.signed, i8 %mad_hi.signed.result)
  %mad_hi.unsigned.result = call i8 @_Z6mad_hihhh(i8 %x, i8 %y, i8 %z)
  call void @put.i8(ptr %mad_hi.unsigned, i8 %mad_hi.unsigned.result)
  %mad_sat.signed.result = call i8 @_Z7mad_satccc(i8 %x, i8 %y, i8 %z)
  call void @put.i8(ptr %mad_sat.signed, i8 %mad_sat.signed.result)
  %mad_sat.unsigned.result = call i8 @_Z7mad_sathhh(i8 %x, i8 %y, i8 %z)
  call void @put.i8(ptr %mad_sat.unsigned, i8 %mad_sat.unsigned.result)
  ret void
}

;; grid = [3]
;; workgroup = [3]
; given %xs i32: -3 8388607 -8388608
; given %ys i32: 5 1000 3
; given %zs i32: 7 1073741824 1
; expect %mul24 i32: -15 -201327592 -25165824
; expect %mad24 i32: -8 872414232 -25165823
define amdgpu_kernel void @signed_products_of_24_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %mul24, ptr %mad24) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %mul24.result = call i32 @_Z5mul24ii(i32 %x, i32 %y)
  call void @put.i32(ptr %mul24, i32 %mul24.result)
  %mad24.result = call i32 @_Z5mad24iii(i32 %x, i32 %y, i32 %z)
  call void @put.i32(ptr %mad24, i32 %mad24.result)
  ret void
}

;; grid = [3]
;; workgroup = [3]
; given %xs u32: 3 0xffffff 0x800000
; given %ys u32: 5 0x3e8 3
; given %zs u32: 7 0x40000000 1
; expect %mul24 u32: 15 0xe7fffc18 0x1800000
; expect %mad24 u32: 22 0x27fffc18 0x1800001
define amdgpu_kernel void @unsigned_products_of_24_bits(
    ptr %xs, ptr %ys, ptr %zs, ptr %mul24, ptr %mad24) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %mul24.result = call i32 @_Z5mul24jj(i32 %x, i32 %y)
  call void @put.i32(ptr %mul24, i32 %mul24.result)
  %mad24.result = call i32 @_Z5mad24jjj(i32 %x, i32 %y, i32 %z)
  call void @put.i32(ptr %mad24, i32 %mad24.result)
  ret void
}

; given %xs u16: 0 0x1230 0x8000 0xfffa
; given %counts u16: 1 4 17 0
; expect %clz u16: 16 3 0 0
; expect %ctz u16: 16 4 15 1
; expect %popcount u16: 0 4 1 14
; expect %rotate u16: 0 0x2301 1 0xfffa
define amdgpu_kernel void @bits(
    ptr %xs, ptr %counts, ptr %clz, ptr %ctz, ptr %popcount, ptr %rotate) {
  %x = call i16 @get.i16(ptr %xs)
  %count = call i16 @get.i16(ptr %counts)
  %clz.result = call i16 @_Z3clzt(i16 %x)
  call void @put.i16(ptr %clz, i16 %clz.result)
  %ctz.result = call i16 @_Z3ctzt(i16 %x)
  call void @put.i16(ptr %ctz, i16 %ctz.result)
  %popcount.result = call i16 @_Z8popcountt(i16 %x)
  call void @put.i16(ptr %popcount, i16 %popcount.result)
  %rotate.result = call i16 @_Z6rotatett(i16 %x, i16 %count)
  call void @put.i16(ptr %rotate, i16 %rotate.result)
  ret void
}

;; grid = [3]
;; workgroup = [3]
; given %highs i8: 1 -1 -128
; given %lows u8: 2 128 255
; expect %upsample i16: 258 -128 -32513
define amdgpu_kernel void @upsampling(ptr %highs, ptr %lows, ptr %upsample) {
  %high = call i8 @get.i8(ptr %highs)
  %low = call i8 @get.i8(ptr %lows)
  %upsample.result = call i16 @_Z8upsamplech(i8 %high, i8 %low)
  call void @put.i16(ptr %upsample, i16 %upsample.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal i16 @get.i16(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i16, ptr %array, i32 %lane
  %value = load i16, ptr %at
  ret i16 %value
}

define internal i32 @get.i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  %value = load i32, ptr %at
  ret i32 %value
}

define internal i8 @get.i8(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr %array, i32 %lane
  %value = load i8, ptr %at
  ret i8 %value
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

define internal void @put.i8(ptr %array, i8 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr %array, i32 %lane
  store i8 %value, ptr %at
  ret void
}
