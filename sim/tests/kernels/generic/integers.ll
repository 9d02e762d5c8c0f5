; The integer intrinsics. The values follow the definitions in the LangRef of LLVM 22.
target triple = "amdgcn-amd-amdhsa"

;; grid = [5]
;; workgroup = [5]
; given %xs i32: 1 -1 -5 7 -2147483648
; given %ys i32: 2 1 -9 7 2147483647
; expect %smin i32: 1 -1 -9 7 -2147483648
; expect %smax i32: 2 1 -5 7 2147483647
; expect %scmp i8: -1 -1 1 0 -1
; expect %umin i32: 1 1 -9 7 2147483647
; expect %umax i32: 2 -1 -5 7 -2147483648
; expect %ucmp i8: -1 1 1 0 1
define amdgpu_kernel void @comparisons(
    ptr %xs, ptr %ys, ptr %smin, ptr %smax, ptr %scmp, ptr %umin, ptr %umax, ptr %ucmp) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %smin.result = call i32 @llvm.smin.i32(i32 %x, i32 %y)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %smax.result = call i32 @llvm.smax.i32(i32 %x, i32 %y)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %scmp.result = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %y)
  call void @put.i8(ptr %scmp, i8 %scmp.result)
  %umin.result = call i32 @llvm.umin.i32(i32 %x, i32 %y)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %umax.result = call i32 @llvm.umax.i32(i32 %x, i32 %y)
  call void @put.i32(ptr %umax, i32 %umax.result)
  %ucmp.result = call i8 @llvm.ucmp.i8.i32(i32 %x, i32 %y)
  call void @put.i8(ptr %ucmp, i8 %ucmp.result)
  ret void
}

; given %xs u32: 0 0x123450 0x80000000 0xfffffffa
; expect %abs u32: 0 0x123450 0x80000000 6
; expect %ctpop u32: 0 7 1 30
; expect %ctlz u32: 32 11 0 0
; expect %cttz u32: 32 4 31 1
; expect %bswap u32: 0 0x50341200 128 0xfaffffff
; expect %bitreverse u32: 0 0xa2c4800 1 0x5fffffff
define amdgpu_kernel void @bits(
    ptr %xs, ptr %abs, ptr %ctpop, ptr %ctlz, ptr %cttz, ptr %bswap, ptr %bitreverse) {
  %x = call i32 @get.i32(ptr %xs)
  %abs.result = call i32 @llvm.abs.i32(i32 %x, i1 false)
  call void @put.i32(ptr %abs, i32 %abs.result)
  %ctpop.result = call i32 @llvm.ctpop.i32(i32 %x)
  call void @put.i32(ptr %ctpop, i32 %ctpop.result)
  %ctlz.result = call i32 @llvm.ctlz.i32(i32 %x, i1 false)
  call void @put.i32(ptr %ctlz, i32 %ctlz.result)
  %cttz.result = call i32 @llvm.cttz.i32(i32 %x, i1 false)
  call void @put.i32(ptr %cttz, i32 %cttz.result)
  %bswap.result = call i32 @llvm.bswap.i32(i32 %x)
  call void @put.i32(ptr %bswap, i32 %bswap.result)
  %bitreverse.result = call i32 @llvm.bitreverse.i32(i32 %x)
  call void @put.i32(ptr %bitreverse, i32 %bitreverse.result)
  ret void
}

; The count is taken modulo the width.
; given %counts u32: 0 4 31 40
; given %highs u32: 0x12345678
; given %lows u32: 0x9abcdef1
; expect %fshl u32: 0x12345678 0x23456789 0x4d5e6f78 0x3456789a
; expect %fshr u32: 0x9abcdef1 0x89abcdef 0x2468acf1 0x789abcde
define amdgpu_kernel void @funnel_shifts(ptr %counts, ptr %highs, ptr %lows, ptr %fshl, ptr %fshr) {
  %count = call i32 @get.i32(ptr %counts)
  %high = call i32 @get.i32(ptr %highs)
  %low = call i32 @get.i32(ptr %lows)
  %fshl.result = call i32 @llvm.fshl.i32(i32 %high, i32 %low, i32 %count)
  call void @put.i32(ptr %fshl, i32 %fshl.result)
  %fshr.result = call i32 @llvm.fshr.i32(i32 %high, i32 %low, i32 %count)
  call void @put.i32(ptr %fshr, i32 %fshr.result)
  ret void
}

;; grid = [7]
;; workgroup = [7]
; given %xs i8: 100 -100 -1 5 -128 3 16
; given %ys i8: 100 100 1 7 -1 2 8
; expect %sadd.value i8: -56 0 0 12 127 5 24
; expect %sadd.overflow i8: 1 0 0 0 1 0 0
; expect %sadd.sat i8: 127 0 0 12 -128 5 24
; expect %uadd.value u8: 200 0 0 12 127 5 24
; expect %uadd.overflow i8: 0 1 1 0 1 0 0
; expect %uadd.sat u8: 200 255 255 12 255 5 24
define amdgpu_kernel void @add_out_of_range(
    ptr %xs, ptr %ys, ptr %sadd.value, ptr %sadd.overflow, ptr %sadd.sat, ptr %uadd.value,
    ptr %uadd.overflow, ptr %uadd.sat) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %sadd = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %x, i8 %y)
  %sadd.value.result = extractvalue { i8, i1 } %sadd, 0
  call void @put.i8(ptr %sadd.value, i8 %sadd.value.result)
  %sadd.overflow.result = extractvalue { i8, i1 } %sadd, 1
  call void @put.i1(ptr %sadd.overflow, i1 %sadd.overflow.result)
  %sadd.sat.result = call i8 @llvm.sadd.sat.i8(i8 %x, i8 %y)
  call void @put.i8(ptr %sadd.sat, i8 %sadd.sat.result)
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 %y)
  %uadd.value.result = extractvalue { i8, i1 } %uadd, 0
  call void @put.i8(ptr %uadd.value, i8 %uadd.value.result)
  %uadd.overflow.result = extractvalue { i8, i1 } %uadd, 1
  call void @put.i1(ptr %uadd.overflow, i1 %uadd.overflow.result)
  %uadd.sat.result = call i8 @llvm.uadd.sat.i8(i8 %x, i8 %y)
  call void @put.i8(ptr %uadd.sat, i8 %uadd.sat.result)
  ret void
}

;; grid = [7]
;; workgroup = [7]
; given %xs i8: 100 -100 -1 5 -128 3 16
; given %ys i8: 100 100 1 7 -1 2 8
; expect %ssub.value i8: 0 56 -2 -2 -127 1 8
; expect %ssub.overflow i8: 0 1 0 0 0 0 0
; expect %ssub.sat i8: 0 -128 -2 -2 -127 1 8
; expect %usub.value u8: 0 56 254 254 129 1 8
; expect %usub.overflow i8: 0 0 0 1 1 0 0
; expect %usub.sat u8: 0 56 254 0 0 1 8
define amdgpu_kernel void @sub_out_of_range(
    ptr %xs, ptr %ys, ptr %ssub.value, ptr %ssub.overflow, ptr %ssub.sat, ptr %usub.value,
    ptr %usub.overflow, ptr %usub.sat) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %ssub = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %x, i8 %y)
  %ssub.value.result = extractvalue { i8, i1 } %ssub, 0
  call void @put.i8(ptr %ssub.value, i8 %ssub.value.result)
  %ssub.overflow.result = extractvalue { i8, i1 } %ssub, 1
  call void @put.i1(ptr %ssub.overflow, i1 %ssub.overflow.result)
  %ssub.sat.result = call i8 @llvm.ssub.sat.i8(i8 %x, i8 %y)
  call void @put.i8(ptr %ssub.sat, i8 %ssub.sat.result)
  %usub = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %x, i8 %y)
  %usub.value.result = extractvalue { i8, i1 } %usub, 0
  call void @put.i8(ptr %usub.value, i8 %usub.value.result)
  %usub.overflow.result = extractvalue { i8, i1 } %usub, 1
  call void @put.i1(ptr %usub.overflow, i1 %usub.overflow.result)
  %usub.sat.result = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  call void @put.i8(ptr %usub.sat, i8 %usub.sat.result)
  ret void
}

;; grid = [7]
;; workgroup = [7]
; given %xs i8: 100 -100 -1 5 -128 3 16
; given %ys i8: 100 100 1 7 -1 2 8
; expect %smul.value i8: 16 -16 -1 35 -128 6 -128
; expect %smul.overflow i8: 1 1 0 0 1 0 1
; expect %umul.value u8: 16 240 255 35 128 6 128
; expect %umul.overflow i8: 1 1 0 0 1 0 0
define amdgpu_kernel void @mul_out_of_range(
    ptr %xs, ptr %ys, ptr %smul.value, ptr %smul.overflow, ptr %umul.value, ptr %umul.overflow) {
  %x = call i8 @get.i8(ptr %xs)
  %y = call i8 @get.i8(ptr %ys)
  %smul = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 %y)
  %smul.value.result = extractvalue { i8, i1 } %smul, 0
  call void @put.i8(ptr %smul.value, i8 %smul.value.result)
  %smul.overflow.result = extractvalue { i8, i1 } %smul, 1
  call void @put.i1(ptr %smul.overflow, i1 %smul.overflow.result)
  %umul = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 %y)
  %umul.value.result = extractvalue { i8, i1 } %umul, 0
  call void @put.i8(ptr %umul.value, i8 %umul.value.result)
  %umul.overflow.result = extractvalue { i8, i1 } %umul, 1
  call void @put.i1(ptr %umul.overflow, i1 %umul.overflow.result)
  ret void
}

;; grid = [5]
;; workgroup = [5]
; given %xs i8: 3 40 -3 -40 100
; given %counts i8: 2 2 2 2 3
; expect %sshl i8: 12 127 -12 -128 127
; expect %ushl u8: 12 160 255 255 255
define amdgpu_kernel void @shifts_out_of_range(ptr %xs, ptr %counts, ptr %sshl, ptr %ushl) {
  %x = call i8 @get.i8(ptr %xs)
  %count = call i8 @get.i8(ptr %counts)
  %sshl.result = call i8 @llvm.sshl.sat.i8(i8 %x, i8 %count)
  call void @put.i8(ptr %sshl, i8 %sshl.result)
  %ushl.result = call i8 @llvm.ushl.sat.i8(i8 %x, i8 %count)
  call void @put.i8(ptr %ushl, i8 %ushl.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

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

define internal void @put.i8(ptr %array, i8 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr %array, i32 %lane
  store i8 %value, ptr %at
  ret void
}
