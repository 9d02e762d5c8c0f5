; The `llvm.amdgcn.raw.ptr.buffer` intrinsics. The values follow the pseudocode of the RDNA 3, RDNA
; 4 and CDNA 4 ISA manuals, and LLVM's IntrinsicsAMDGPU.td for the order of the operands. The
; resource's flags ask for a check of the offset against its size.
;
; Each operation has a row of six `%cells`, one for each work-item. It returns what the row held,
; and the line after that expectation has what it leaves there.
target triple = "amdgcn-amd-amdhsa"

; The address is the sum of both offsets. The last work-item is out of range: it loads 0 and stores
; nothing.
; with gfx1200
; given %cells i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %loaded i32: 12 16 20 0
; expect %atomically i32: 13 17 21 0
; expect %cells i32: 10 0 12 13 14 1 16 17 18 2 20 21 22 23 24 25
define amdgpu_kernel void @loads_and_stores(ptr addrspace(1) %cells, ptr %loaded, ptr %atomically) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %cells, i16 0, i64 48, i32 u0x31027000)
  %offset = shl i32 %lane, 4
  %loaded.result = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %offset, i32 8, i32 0)
  call void @put.i32(ptr %loaded, i32 %loaded.result)
  %atomically.result = call i32 @llvm.amdgcn.raw.ptr.atomic.buffer.load.i32(ptr addrspace(8) %buffer, i32 %offset, i32 12, i32 0)
  call void @put.i32(ptr %atomically, i32 %atomically.result)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %lane, ptr addrspace(8) %buffer, i32 %offset, i32 4, i32 0)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx1200
; given %cells i32: 5 -3 7 0 7 12
; given %operands i32: 9 2 7 4 -2 6
; expect %add i32: 5 -3 7 0 7 12
; expect %cells i32: 14 -1 14 4 5 18
; expect %sub i32: 5 -3 7 0 7 12
; expect %cells[6] i32: -4 -5 0 -4 9 6
; expect %inc i32: 5 -3 7 0 7 12
; expect %cells[12] i32: 6 0 0 1 8 0
; expect %dec i32: 5 -3 7 0 7 12
; expect %cells[18] i32: 4 2 6 4 6 6
; expect %cond.sub i32: 5 -3 7 0 7 12
; expect %cells[24] i32: 5 -5 0 0 7 6
; expect %sub.clamp i32: 5 -3 7 0 7 12
; expect %cells[30] i32: 0 -5 0 0 0 6
define amdgpu_kernel void @arithmetic(
    ptr addrspace(1) %cells, ptr %operands, ptr %add, ptr %sub, ptr %inc, ptr %dec,
    ptr %cond.sub, ptr %sub.clamp) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %cells, i16 0, i64 1024, i32 u0x31027000)
  %offset = shl i32 %lane, 2
  %add.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @put.i32(ptr %add, i32 %add.result)
  %sub.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.sub.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 24, i32 0)
  call void @put.i32(ptr %sub, i32 %sub.result)
  %inc.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.inc.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 48, i32 0)
  call void @put.i32(ptr %inc, i32 %inc.result)
  %dec.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.dec.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 72, i32 0)
  call void @put.i32(ptr %dec, i32 %dec.result)
  %cond.sub.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cond.sub.u32.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 96, i32 0)
  call void @put.i32(ptr %cond.sub, i32 %cond.sub.result)
  %sub.clamp.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.sub.clamp.u32.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 120, i32 0)
  call void @put.i32(ptr %sub.clamp, i32 %sub.clamp.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx1200
; given %cells i32: 5 -3 7 0 7 12
; given %operands i32: 9 2 7 4 -2 6
; expect %smin i32: 5 -3 7 0 7 12
; expect %cells i32: 5 -3 7 0 -2 6
; expect %umin i32: 5 -3 7 0 7 12
; expect %cells[6] i32: 5 2 7 0 7 6
; expect %smax i32: 5 -3 7 0 7 12
; expect %cells[12] i32: 9 2 7 4 7 12
; expect %umax i32: 5 -3 7 0 7 12
; expect %cells[18] i32: 9 -3 7 4 -2 12
define amdgpu_kernel void @least_and_greatest(
    ptr addrspace(1) %cells, ptr %operands, ptr %smin, ptr %umin, ptr %smax, ptr %umax) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %cells, i16 0, i64 1024, i32 u0x31027000)
  %offset = shl i32 %lane, 2
  %smin.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.smin.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %umin.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umin.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 24, i32 0)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %smax.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.smax.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 48, i32 0)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umax.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umax.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 72, i32 0)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx1200
; given %cells i32: 5 -3 7 0 7 12
; given %operands i32: 9 2 7 4 -2 6
; expect %and i32: 5 -3 7 0 7 12
; expect %cells i32: 1 0 7 0 6 4
; expect %or i32: 5 -3 7 0 7 12
; expect %cells[6] i32: 13 -1 7 4 -1 14
; expect %xor i32: 5 -3 7 0 7 12
; expect %cells[12] i32: 12 -1 0 4 -7 10
; expect %swap i32: 5 -3 7 0 7 12
; expect %cells[18] i32: 9 2 7 4 -2 6
; expect %cmpswap i32: 5 -3 7 0 7 12
; expect %cells[24] i32: 5 -3 7 0 -2 12
define amdgpu_kernel void @bits_and_exchanges(
    ptr addrspace(1) %cells, ptr %operands, ptr %and, ptr %or, ptr %xor, ptr %swap, ptr %cmpswap) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %cells, i16 0, i64 1024, i32 u0x31027000)
  %offset = shl i32 %lane, 2
  %and.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.and.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @put.i32(ptr %and, i32 %and.result)
  %or.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.or.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 24, i32 0)
  call void @put.i32(ptr %or, i32 %or.result)
  %xor.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.xor.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 48, i32 0)
  call void @put.i32(ptr %xor, i32 %xor.result)
  %swap.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.swap.i32(i32 %operand, ptr addrspace(8) %buffer, i32 %offset, i32 72, i32 0)
  call void @put.i32(ptr %swap, i32 %swap.result)
  %cmpswap.result = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap.i32(i32 %operand, i32 7, ptr addrspace(8) %buffer, i32 %offset, i32 96, i32 0)
  call void @put.i32(ptr %cmpswap, i32 %cmpswap.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx1200
; given %cells f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; given %operands f32: 2.25 -3.0 -1.0 0.125 4.0 3.5
; expect %fadd f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells f32: 3.75 -5.0 7.0 0.375 3.5 6.5
; expect %fmin f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[6] f32: 1.5 -3.0 -1.0 0.125 -0.5 3.0
; expect %fmax f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[12] f32: 2.25 -2.0 8.0 0.25 4.0 3.5
define amdgpu_kernel void @floats(
    ptr addrspace(1) %cells, ptr %operands, ptr %fadd, ptr %fmin, ptr %fmax) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call float @get.f32(ptr %operands)
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %cells, i16 0, i64 1024, i32 u0x31027000)
  %offset = shl i32 %lane, 2
  %fadd.result = call float @llvm.amdgcn.raw.ptr.buffer.atomic.fadd.f32(float %operand, ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @put.f32(ptr %fadd, float %fadd.result)
  %fmin.result = call float @llvm.amdgcn.raw.ptr.buffer.atomic.fmin.f32(float %operand, ptr addrspace(8) %buffer, i32 %offset, i32 24, i32 0)
  call void @put.f32(ptr %fmin, float %fmin.result)
  %fmax.result = call float @llvm.amdgcn.raw.ptr.buffer.atomic.fmax.f32(float %operand, ptr addrspace(8) %buffer, i32 %offset, i32 48, i32 0)
  call void @put.f32(ptr %fmax, float %fmax.result)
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
