; The intrinsics that work on memory. The values follow the definitions in the LangRef of LLVM 22.
target triple = "amdgcn-amd-amdhsa"

; The move is between overlapping bytes.
;; grid = [1]
;; workgroup = [1]
; given %in i8: 1 2 3 4 5 6
; given %copied i8: 0
; given %inline i8: 0
; given %filled i8: 0
; given %filled.inline i8: 0
; expect %copied i8: 1 2 3 0
; expect %inline i8: 1 2 3 0
; expect %filled i8: 9 9 9 0
; expect %filled.inline i8: 9 9 9 0
; expect %in i8: 1 1 2 3 4 6
define amdgpu_kernel void @copies_and_fills(
    ptr %in, ptr %copied, ptr %inline, ptr %filled, ptr %filled.inline) {
  call void @llvm.memcpy.p0.p0.i32(ptr %copied, ptr %in, i32 3, i1 false)
  call void @llvm.memcpy.inline.p0.p0.i32(ptr %inline, ptr %in, i32 3, i1 false)
  call void @llvm.memset.p0.i32(ptr %filled, i8 9, i32 3, i1 false)
  call void @llvm.memset.inline.p0.i32(ptr %filled.inline, i8 9, i32 3, i1 false)
  %second = getelementptr i8, ptr %in, i32 1
  call void @llvm.memmove.p0.p0.i32(ptr %second, ptr %in, i32 4, i1 false)
  ret void
}

; Elements 1 and 3 are enabled, and the vectors of pointers run backwards.
;; grid = [1]
;; workgroup = [1]
; given %in i32: 10 11 12 13
; given %xs i32: 1 2 3 4
; given %stored i32: 0
; given %scattered i32: 0
; given %packed i32: 0
; expect %loaded i32: 1 11 3 13
; expect %gathered i32: 1 12 3 10
; expect %expanded i32: 1 10 3 11
; expect %stored i32: 0 2 0 4
; expect %scattered i32: 4 0 2 0
; expect %packed i32: 2 4 0 0
define amdgpu_kernel void @masked(
    ptr %in, ptr %xs, ptr %loaded, ptr %gathered, ptr %expanded, ptr %stored, ptr %scattered,
    ptr %packed) {
  %x = call <4 x i32> @get.v4i32(ptr %xs)
  %mask = freeze <4 x i1> <i1 false, i1 true, i1 false, i1 true>
  %in.pointers = getelementptr i32, ptr %in, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %scattered.pointers = getelementptr i32, ptr %scattered, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %loaded.result = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %in, <4 x i1> %mask, <4 x i32> %x)
  call void @put.v4i32(ptr %loaded, <4 x i32> %loaded.result)
  %gathered.result = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %in.pointers, <4 x i1> %mask, <4 x i32> %x)
  call void @put.v4i32(ptr %gathered, <4 x i32> %gathered.result)
  %expanded.result = call <4 x i32> @llvm.masked.expandload.v4i32(ptr %in, <4 x i1> %mask, <4 x i32> %x)
  call void @put.v4i32(ptr %expanded, <4 x i32> %expanded.result)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr align 4 %stored, <4 x i1> %mask)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %x, <4 x ptr> align 4 %scattered.pointers, <4 x i1> %mask)
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %x, ptr %packed, <4 x i1> %mask)
  ret void
}

; A new lifetime starts without the old contents.
; expect %first i32: 7
; expect %second i32: undef
define amdgpu_kernel void @lifetimes(ptr %first, ptr %second) {
  %slot = alloca i32, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %slot)
  store i32 7, ptr addrspace(5) %slot
  %stored = load i32, ptr addrspace(5) %slot
  store i32 %stored, ptr %first
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %slot)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %slot)
  %fresh = load i32, ptr addrspace(5) %slot
  store i32 %fresh, ptr %second
  ret void
}

; expect use-after-lifetime: store
define amdgpu_kernel void @store_after_the_end() {
  %slot = alloca i32, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %slot)
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %slot)
  store i32 7, ptr addrspace(5) %slot
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal <4 x i32> @get.v4i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  %value = load <4 x i32>, ptr %at
  ret <4 x i32> %value
}

define internal void @put.v4i32(ptr %array, <4 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  store <4 x i32> %value, ptr %at
  ret void
}
