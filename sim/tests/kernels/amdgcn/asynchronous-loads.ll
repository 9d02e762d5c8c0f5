; Asynchronous loads into LDS, as LLVM's "AMDGPU Asynchronous Operations" has them: a wait leaves the
; newest marks of its own call, and the loads behind the last mark that it ends are still pending.
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [16 x i32] poison, align 16

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 11 12 13 14 15 16 17
define amdgpu_kernel void @sixteen_bytes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 16, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  %r = load <8 x i32>, ptr addrspace(3) @tile, align 16
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 11 12 0 14 15 16 0
define amdgpu_kernel void @twelve_bytes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.load.async.to.lds.p1(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 12, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  %r = load <8 x i32>, ptr addrspace(3) @tile, align 16
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 12 14 16
define amdgpu_kernel void @raw(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 64, i32 u0x27000)
  %bits = ptrtoint ptr addrspace(8) %buffer to i128
  %words = bitcast i128 %bits to <4 x i32>
  %offset = shl i32 %lane, 3
  call void @llvm.amdgcn.raw.buffer.load.async.lds(<4 x i32> %words, ptr addrspace(3) @tile, i32 4, i32 %offset, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 12 14 16
define amdgpu_kernel void @raw_ptr(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 64, i32 u0x27000)
  %offset = shl i32 %lane, 3
  call void @llvm.amdgcn.raw.ptr.buffer.load.async.lds(ptr addrspace(8) %buffer, ptr addrspace(3) @tile, i32 4, i32 %offset, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 12 14 16
define amdgpu_kernel void @struct(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 8, i64 64, i32 u0x27000)
  %bits = ptrtoint ptr addrspace(8) %buffer to i128
  %words = bitcast i128 %bits to <4 x i32>
  call void @llvm.amdgcn.struct.buffer.load.async.lds(<4 x i32> %words, ptr addrspace(3) @tile, i32 4, i32 %lane, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 12 14 16
define amdgpu_kernel void @struct_ptr(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 8, i64 64, i32 u0x27000)
  call void @llvm.amdgcn.struct.ptr.buffer.load.async.lds(ptr addrspace(8) %buffer, ptr addrspace(3) @tile, i32 4, i32 %lane, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 14 18 22
define amdgpu_kernel void @older_mark_has_ended(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  %second = getelementptr i32, ptr addrspace(3) @tile, i32 4
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) %second, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 1)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect missing-wait: byte 0 of LDS
; expect %out i32: 0xdeadbeef
define amdgpu_kernel void @newer_mark_is_left(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  %second = getelementptr i32, ptr addrspace(3) @tile, i32 4
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) %second, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 1)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect missing-wait: byte 0 of LDS
; expect %out i32: 0xdeadbeef
define amdgpu_kernel void @load_behind_the_last_mark(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect missing-wait: byte 0 of LDS
; expect %out i32: 0xdeadbeef
define amdgpu_kernel void @store_ahead_of_the_wait(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  store i32 0, ptr addrspace(3) @tile
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: 10 14 18 22
define amdgpu_kernel void @wait_on_vmcnt(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 u0xf70)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect missing-wait: byte 0 of LDS
; expect %out i32: 0xdeadbeef
define amdgpu_kernel void @wait_on_lgkmcnt(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 u0xc07f)
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

define void @wait_for_own_marks() {
  call void @llvm.amdgcn.wait.asyncmark(i16 0)
  ret void
}

; with gfx950
; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect missing-wait: byte 0 of LDS
; expect %out i32: 0xdeadbeef
define amdgpu_kernel void @wait_in_a_callee(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.global.load.async.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @wait_for_own_marks()
  %r = load <4 x i32>, ptr addrspace(3) @tile, align 16
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}
