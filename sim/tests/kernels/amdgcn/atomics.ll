; Atomic intrinsics. The values follow the pseudocode of the RDNA 3, RDNA 4 and CDNA 4 ISA manuals.
; Later releases of LLVM spell most of these as `atomicrmw`.
;
; Each operation has a row of six `%cells`, one for each work-item. It returns what the row held,
; and the line after that expectation has what it leaves there.
target triple = "amdgcn-amd-amdhsa"

@shared = addrspace(3) global [6 x float] poison
@counter = addrspace(3) global i32 poison

declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)
declare i32 @llvm.amdgcn.atomic.dec.i32.p1(ptr addrspace(1), i32, i32, i32, i1)
declare i32 @llvm.amdgcn.global.atomic.csub.p1(ptr addrspace(1), i32)
declare i32 @llvm.amdgcn.atomic.cond.sub.u32.i32.p1(ptr addrspace(1), i32)
declare double @llvm.amdgcn.global.atomic.fadd.f64.p1.f64(ptr addrspace(1), double)
declare double @llvm.amdgcn.global.atomic.fmin.f64.p1.f64(ptr addrspace(1), double)
declare double @llvm.amdgcn.global.atomic.fmax.f64.p1.f64(ptr addrspace(1), double)
declare float @llvm.amdgcn.global.atomic.fmin.num.f32.p1(ptr addrspace(1), float)
declare float @llvm.amdgcn.global.atomic.fmax.num.f32.p1(ptr addrspace(1), float)
declare double @llvm.amdgcn.flat.atomic.fadd.f64.p0.f64(ptr, double)
declare double @llvm.amdgcn.flat.atomic.fmin.f64.p0.f64(ptr, double)
declare double @llvm.amdgcn.flat.atomic.fmax.f64.p0.f64(ptr, double)
declare float @llvm.amdgcn.flat.atomic.fmin.num.f32.p0(ptr, float)
declare float @llvm.amdgcn.flat.atomic.fmax.num.f32.p0(ptr, float)
declare float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3), float, i32, i32, i1)
declare float @llvm.amdgcn.ds.fmin.f32(ptr addrspace(3), float, i32, i32, i1)
declare float @llvm.amdgcn.ds.fmax.f32(ptr addrspace(3), float, i32, i32, i1)

;; grid = [6]
;; workgroup = [6]
; with gfx1200
; given %cells i32: 5 -3 7 0 7 12
; given %operands i32: 9 2 7 4 -2 6
; expect %inc i32: 5 -3 7 0 7 12
; expect %cells i32: 6 0 0 1 8 0
; expect %dec i32: 5 -3 7 0 7 12
; expect %cells[6] i32: 4 2 6 4 6 6
; expect %csub i32: 5 -3 7 0 7 12
; expect %cells[12] i32: 0 -5 0 0 0 6
; expect %cond.sub i32: 5 -3 7 0 7 12
; expect %cells[18] i32: 5 -5 0 0 7 6
define amdgpu_kernel void @integers(
    ptr addrspace(1) %cells, ptr %operands, ptr %inc, ptr %dec, ptr %csub, ptr %cond.sub) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %inc.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 0, i32 %lane
  %inc.result = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %inc.cell, i32 %operand, i32 2, i32 0, i1 false)
  call void @put.i32(ptr %inc, i32 %inc.result)
  %dec.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 1, i32 %lane
  %dec.result = call i32 @llvm.amdgcn.atomic.dec.i32.p1(ptr addrspace(1) %dec.cell, i32 %operand, i32 2, i32 0, i1 false)
  call void @put.i32(ptr %dec, i32 %dec.result)
  %csub.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 2, i32 %lane
  %csub.result = call i32 @llvm.amdgcn.global.atomic.csub.p1(ptr addrspace(1) %csub.cell, i32 %operand)
  call void @put.i32(ptr %csub, i32 %csub.result)
  %cond.sub.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 3, i32 %lane
  %cond.sub.result = call i32 @llvm.amdgcn.atomic.cond.sub.u32.i32.p1(ptr addrspace(1) %cond.sub.cell, i32 %operand)
  call void @put.i32(ptr %cond.sub, i32 %cond.sub.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx90a
; given %cells f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; given %operands f64: 2.25 -3.0 -1.0 0.125 4.0 3.5
; expect %fadd f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells f64: 3.75 -5.0 7.0 0.375 3.5 6.5
; expect %fmin f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[6] f64: 1.5 -3.0 -1.0 0.125 -0.5 3.0
; expect %fmax f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[12] f64: 2.25 -2.0 8.0 0.25 4.0 3.5
define amdgpu_kernel void @global_doubles(
    ptr addrspace(1) %cells, ptr %operands, ptr %fadd, ptr %fmin, ptr %fmax) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call double @get.f64(ptr %operands)
  %fadd.cell = getelementptr [6 x double], ptr addrspace(1) %cells, i32 0, i32 %lane
  %fadd.result = call double @llvm.amdgcn.global.atomic.fadd.f64.p1.f64(ptr addrspace(1) %fadd.cell, double %operand)
  call void @put.f64(ptr %fadd, double %fadd.result)
  %fmin.cell = getelementptr [6 x double], ptr addrspace(1) %cells, i32 1, i32 %lane
  %fmin.result = call double @llvm.amdgcn.global.atomic.fmin.f64.p1.f64(ptr addrspace(1) %fmin.cell, double %operand)
  call void @put.f64(ptr %fmin, double %fmin.result)
  %fmax.cell = getelementptr [6 x double], ptr addrspace(1) %cells, i32 2, i32 %lane
  %fmax.result = call double @llvm.amdgcn.global.atomic.fmax.f64.p1.f64(ptr addrspace(1) %fmax.cell, double %operand)
  call void @put.f64(ptr %fmax, double %fmax.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx1200
; given %cells f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; given %operands f32: 2.25 -3.0 -1.0 0.125 4.0 3.5
; expect %fmin f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells f32: 1.5 -3.0 -1.0 0.125 -0.5 3.0
; expect %fmax f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[6] f32: 2.25 -2.0 8.0 0.25 4.0 3.5
define amdgpu_kernel void @global_floats(
    ptr addrspace(1) %cells, ptr %operands, ptr %fmin, ptr %fmax) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call float @get.f32(ptr %operands)
  %fmin.cell = getelementptr [6 x float], ptr addrspace(1) %cells, i32 0, i32 %lane
  %fmin.result = call float @llvm.amdgcn.global.atomic.fmin.num.f32.p1(ptr addrspace(1) %fmin.cell, float %operand)
  call void @put.f32(ptr %fmin, float %fmin.result)
  %fmax.cell = getelementptr [6 x float], ptr addrspace(1) %cells, i32 1, i32 %lane
  %fmax.result = call float @llvm.amdgcn.global.atomic.fmax.num.f32.p1(ptr addrspace(1) %fmax.cell, float %operand)
  call void @put.f32(ptr %fmax, float %fmax.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx90a
; given %cells f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; given %operands f64: 2.25 -3.0 -1.0 0.125 4.0 3.5
; expect %fadd f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells f64: 3.75 -5.0 7.0 0.375 3.5 6.5
; expect %fmin f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[6] f64: 1.5 -3.0 -1.0 0.125 -0.5 3.0
; expect %fmax f64: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[12] f64: 2.25 -2.0 8.0 0.25 4.0 3.5
define amdgpu_kernel void @flat_doubles(
    ptr %cells, ptr %operands, ptr %fadd, ptr %fmin, ptr %fmax) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call double @get.f64(ptr %operands)
  %fadd.cell = getelementptr [6 x double], ptr %cells, i32 0, i32 %lane
  %fadd.result = call double @llvm.amdgcn.flat.atomic.fadd.f64.p0.f64(ptr %fadd.cell, double %operand)
  call void @put.f64(ptr %fadd, double %fadd.result)
  %fmin.cell = getelementptr [6 x double], ptr %cells, i32 1, i32 %lane
  %fmin.result = call double @llvm.amdgcn.flat.atomic.fmin.f64.p0.f64(ptr %fmin.cell, double %operand)
  call void @put.f64(ptr %fmin, double %fmin.result)
  %fmax.cell = getelementptr [6 x double], ptr %cells, i32 2, i32 %lane
  %fmax.result = call double @llvm.amdgcn.flat.atomic.fmax.f64.p0.f64(ptr %fmax.cell, double %operand)
  call void @put.f64(ptr %fmax, double %fmax.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; with gfx1200
; given %cells f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; given %operands f32: 2.25 -3.0 -1.0 0.125 4.0 3.5
; expect %fmin f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells f32: 1.5 -3.0 -1.0 0.125 -0.5 3.0
; expect %fmax f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[6] f32: 2.25 -2.0 8.0 0.25 4.0 3.5
define amdgpu_kernel void @flat_floats(ptr %cells, ptr %operands, ptr %fmin, ptr %fmax) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call float @get.f32(ptr %operands)
  %fmin.cell = getelementptr [6 x float], ptr %cells, i32 0, i32 %lane
  %fmin.result = call float @llvm.amdgcn.flat.atomic.fmin.num.f32.p0(ptr %fmin.cell, float %operand)
  call void @put.f32(ptr %fmin, float %fmin.result)
  %fmax.cell = getelementptr [6 x float], ptr %cells, i32 1, i32 %lane
  %fmax.result = call float @llvm.amdgcn.flat.atomic.fmax.num.f32.p0(ptr %fmax.cell, float %operand)
  call void @put.f32(ptr %fmax, float %fmax.result)
  ret void
}

; Here the operations follow each other on one cell.
;; grid = [6]
;; workgroup = [6]
; given %xs f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; given %ys f32: 2.25 -3.0 -1.0 0.125 4.0 3.5
; given %zs f32: 0.5 9.0 -4.0 1.0 2.0 7.0
; expect %before.fadd f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %before.fmin f32: 3.75 -5.0 7.0 0.375 3.5 6.5
; expect %before.fmax f32: 0.5 -5.0 -4.0 0.375 2.0 6.5
; expect %last f32: 1.5 -2.0 8.0 0.375 2.0 6.5
define amdgpu_kernel void @floats_in_lds(
    ptr %xs, ptr %ys, ptr %zs, ptr %before.fadd, ptr %before.fmin, ptr %before.fmax, ptr %last) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %x = call float @get.f32(ptr %xs)
  %y = call float @get.f32(ptr %ys)
  %z = call float @get.f32(ptr %zs)
  %cell = getelementptr float, ptr addrspace(3) @shared, i32 %lane
  store float %x, ptr addrspace(3) %cell
  %before.fadd.result = call float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3) %cell, float %y, i32 2, i32 0, i1 false)
  call void @put.f32(ptr %before.fadd, float %before.fadd.result)
  %before.fmin.result = call float @llvm.amdgcn.ds.fmin.f32(ptr addrspace(3) %cell, float %z, i32 2, i32 0, i1 false)
  call void @put.f32(ptr %before.fmin, float %before.fmin.result)
  %before.fmax.result = call float @llvm.amdgcn.ds.fmax.f32(ptr addrspace(3) %cell, float %x, i32 2, i32 0, i1 false)
  call void @put.f32(ptr %before.fmax, float %before.fmax.result)
  %left = load float, ptr addrspace(3) %cell
  call void @put.f32(ptr %last, float %left)
  ret void
}

; Each moves the counter by the number of active lanes, and gives all of them its old value.
;; grid = [3]
;; workgroup = [3]
; expect %first i32: 10 10 10
; expect %second i32: 7 7 7
; expect %third i32: 4 4 4
; expect %last i32: 7 7 7
define amdgpu_kernel void @counting_lanes(ptr %first, ptr %second, ptr %third, ptr %last) {
  store i32 10, ptr addrspace(3) @counter
  %first.result = call i32 @llvm.amdgcn.ds.consume.p3(ptr addrspace(3) @counter, i1 false)
  call void @put.i32(ptr %first, i32 %first.result)
  %second.result = call i32 @llvm.amdgcn.ds.consume.p3(ptr addrspace(3) @counter, i1 false)
  call void @put.i32(ptr %second, i32 %second.result)
  %third.result = call i32 @llvm.amdgcn.ds.append.p3(ptr addrspace(3) @counter, i1 false)
  call void @put.i32(ptr %third, i32 %third.result)
  %left = load i32, ptr addrspace(3) @counter
  call void @put.i32(ptr %last, i32 %left)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal float @get.f32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr %array, i32 %lane
  %value = load float, ptr %at
  ret float %value
}

define internal double @get.f64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  %value = load double, ptr %at
  ret double %value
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

define internal void @put.f64(ptr %array, double %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr %array, i32 %lane
  store double %value, ptr %at
  ret void
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}
