; Memory intrinsics as earlier releases spell them: with an alignment or a size among the operands.
; They mean what the LangRef says of today's forms.
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i32, i1)
declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)
declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)
declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, i32, <4 x i1>)
declare void @llvm.lifetime.start.p5(i64, ptr addrspace(5))
declare void @llvm.lifetime.end.p5(i64, ptr addrspace(5))

;; grid = [1]
;; workgroup = [1]
; given %in i8: 1 2 3 4 5 6
; given %copied i8: 0
; given %filled i8: 0
; expect %copied i8: 1 2 3 0
; expect %filled i8: 9 9 9 0
; expect %in i8: 1 1 2 3 4 6
define amdgpu_kernel void @copies_and_fills(ptr %in, ptr %copied, ptr %filled) {
  call void @llvm.memcpy.p0.p0.i32(ptr %copied, ptr %in, i32 3, i32 1, i1 false)
  call void @llvm.memset.p0.i32(ptr %filled, i8 9, i32 3, i32 1, i1 false)
  %second = getelementptr i8, ptr %in, i32 1
  call void @llvm.memmove.p0.p0.i32(ptr %second, ptr %in, i32 4, i32 1, i1 false)
  ret void
}

; Elements 1 and 3 are enabled, and the vectors of pointers run backwards.
;; grid = [1]
;; workgroup = [1]
; given %in i32: 10 11 12 13
; given %xs i32: 1 2 3 4
; given %stored i32: 0
; given %scattered i32: 0
; expect %loaded i32: 1 11 3 13
; expect %gathered i32: 1 12 3 10
; expect %stored i32: 0 2 0 4
; expect %scattered i32: 4 0 2 0
define amdgpu_kernel void @masked(
    ptr %in, ptr %xs, ptr %loaded, ptr %gathered, ptr %stored, ptr %scattered) {
  %x = call <4 x i32> @get.v4i32(ptr %xs)
  %mask = freeze <4 x i1> <i1 false, i1 true, i1 false, i1 true>
  %in.pointers = getelementptr i32, ptr %in, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %scattered.pointers = getelementptr i32, ptr %scattered, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %loaded.result = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %in, i32 4, <4 x i1> %mask, <4 x i32> %x)
  call void @put.v4i32(ptr %loaded, <4 x i32> %loaded.result)
  %gathered.result = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %in.pointers, i32 4, <4 x i1> %mask, <4 x i32> %x)
  call void @put.v4i32(ptr %gathered, <4 x i32> %gathered.result)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr %stored, i32 4, <4 x i1> %mask)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %x, <4 x ptr> %scattered.pointers, i32 4, <4 x i1> %mask)
  ret void
}

; A new lifetime starts without the old contents.
; expect %out i32: undef
define amdgpu_kernel void @lifetime(ptr %out) {
  %slot = alloca i32, addrspace(5)
  call void @llvm.lifetime.start.p5(i64 4, ptr addrspace(5) %slot)
  store i32 7, ptr addrspace(5) %slot
  call void @llvm.lifetime.end.p5(i64 4, ptr addrspace(5) %slot)
  call void @llvm.lifetime.start.p5(i64 4, ptr addrspace(5) %slot)
  %fresh = load i32, ptr addrspace(5) %slot
  call void @put.i32(ptr %out, i32 %fresh)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal <4 x i32> @get.v4i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  %value = load <4 x i32>, ptr %at
  ret <4 x i32> %value
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}

define internal void @put.v4i32(ptr %array, <4 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  store <4 x i32> %value, ptr %at
  ret void
}
