; The atomic functions. The values follow the definitions in the OpenCL C specification.
;
; Each operation has a row of six `%cells`, one for each work-item. It returns what the row held,
; and the line after that expectation has what it leaves there.
target triple = "amdgcn-amd-amdhsa"

declare i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z10atomic_subPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))
declare i32 @_Z10atomic_decPU3AS1Vi(ptr addrspace(1))
declare i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1), i32)
declare i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1), i32)
declare i32 @_Z10atomic_andPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z10atomic_xorPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z11atomic_xchgPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32)
declare i32 @_Z16atomic_fetch_addPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare i32 @_Z16atomic_fetch_subPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare i32 @_Z16atomic_fetch_andPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare i32 @_Z15atomic_fetch_orPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare i32 @_Z16atomic_fetch_xorPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare i32 @_Z16atomic_fetch_minPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare i32 @_Z16atomic_fetch_minPU3AS1VU7_Atomicjj(ptr addrspace(1), i32)
declare i32 @_Z16atomic_fetch_maxPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare i32 @_Z16atomic_fetch_maxPU3AS1VU7_Atomicjj(ptr addrspace(1), i32)
declare float @_Z16atomic_fetch_addPU3AS1VU7_Atomicff(ptr addrspace(1), float)
declare float @_Z16atomic_fetch_subPU3AS1VU7_Atomicff(ptr addrspace(1), float)
declare float @_Z15atomic_exchangePU3AS1VU7_Atomicff(ptr addrspace(1), float)
declare i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1), ptr addrspace(1), i32)
declare i1 @_Z28atomic_compare_exchange_weakPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1), ptr addrspace(1), i32)
declare i32 @_Z11atomic_loadPU3AS1VU7_Atomici(ptr addrspace(1))
declare void @_Z11atomic_initPU3AS1VU7_Atomicii(ptr addrspace(1), i32)
declare void @_Z12atomic_storePU3AS1VU7_Atomicii(ptr addrspace(1), i32)

;; grid = [6]
;; workgroup = [6]
; given %cells i32: 5 -3 7 0 7 12
; given %operands i32: 9 2 7 4 -2 6
; expect %add i32: 5 -3 7 0 7 12
; expect %cells i32: 14 -1 14 4 5 18
; expect %sub i32: 5 -3 7 0 7 12
; expect %cells[6] i32: -4 -5 0 -4 9 6
; expect %inc i32: 5 -3 7 0 7 12
; expect %cells[12] i32: 6 -2 8 1 8 13
; expect %dec i32: 5 -3 7 0 7 12
; expect %cells[18] i32: 4 -4 6 -1 6 11
define amdgpu_kernel void @arithmetic(
    ptr addrspace(1) %cells, ptr %operands, ptr %add, ptr %sub, ptr %inc, ptr %dec) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %add.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 0, i32 %lane
  %add.result = call i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %add.cell, i32 %operand)
  call void @put.i32(ptr %add, i32 %add.result)
  %sub.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 1, i32 %lane
  %sub.result = call i32 @_Z10atomic_subPU3AS1Vii(ptr addrspace(1) %sub.cell, i32 %operand)
  call void @put.i32(ptr %sub, i32 %sub.result)
  %inc.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 2, i32 %lane
  %inc.result = call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %inc.cell)
  call void @put.i32(ptr %inc, i32 %inc.result)
  %dec.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 3, i32 %lane
  %dec.result = call i32 @_Z10atomic_decPU3AS1Vi(ptr addrspace(1) %dec.cell)
  call void @put.i32(ptr %dec, i32 %dec.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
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
  %smin.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 0, i32 %lane
  %smin.result = call i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %smin.cell, i32 %operand)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %umin.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 1, i32 %lane
  %umin.result = call i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1) %umin.cell, i32 %operand)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %smax.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 2, i32 %lane
  %smax.result = call i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1) %smax.cell, i32 %operand)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umax.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 3, i32 %lane
  %umax.result = call i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) %umax.cell, i32 %operand)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %cells i32: 5 -3 7 0 7 12
; given %operands i32: 9 2 7 4 -2 6
; expect %and i32: 5 -3 7 0 7 12
; expect %cells i32: 1 0 7 0 6 4
; expect %or i32: 5 -3 7 0 7 12
; expect %cells[6] i32: 13 -1 7 4 -1 14
; expect %xor i32: 5 -3 7 0 7 12
; expect %cells[12] i32: 12 -1 0 4 -7 10
; expect %xchg i32: 5 -3 7 0 7 12
; expect %cells[18] i32: 9 2 7 4 -2 6
; expect %cmpxchg i32: 5 -3 7 0 7 12
; expect %cells[24] i32: 5 -3 7 0 -2 12
define amdgpu_kernel void @bits_and_exchanges(
    ptr addrspace(1) %cells, ptr %operands, ptr %and, ptr %or, ptr %xor, ptr %xchg, ptr %cmpxchg) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %and.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 0, i32 %lane
  %and.result = call i32 @_Z10atomic_andPU3AS1Vii(ptr addrspace(1) %and.cell, i32 %operand)
  call void @put.i32(ptr %and, i32 %and.result)
  %or.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 1, i32 %lane
  %or.result = call i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1) %or.cell, i32 %operand)
  call void @put.i32(ptr %or, i32 %or.result)
  %xor.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 2, i32 %lane
  %xor.result = call i32 @_Z10atomic_xorPU3AS1Vii(ptr addrspace(1) %xor.cell, i32 %operand)
  call void @put.i32(ptr %xor, i32 %xor.result)
  %xchg.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 3, i32 %lane
  %xchg.result = call i32 @_Z11atomic_xchgPU3AS1Vii(ptr addrspace(1) %xchg.cell, i32 %operand)
  call void @put.i32(ptr %xchg, i32 %xchg.result)
  %cmpxchg.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 4, i32 %lane
  %cmpxchg.result = call i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %cmpxchg.cell, i32 7, i32 %operand)
  call void @put.i32(ptr %cmpxchg, i32 %cmpxchg.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
; given %cells i32: 5 -3 7 0 7 12
; given %operands i32: 9 2 7 4 -2 6
; expect %add i32: 5 -3 7 0 7 12
; expect %cells i32: 14 -1 14 4 5 18
; expect %sub i32: 5 -3 7 0 7 12
; expect %cells[6] i32: -4 -5 0 -4 9 6
; expect %and i32: 5 -3 7 0 7 12
; expect %cells[12] i32: 1 0 7 0 6 4
; expect %or i32: 5 -3 7 0 7 12
; expect %cells[18] i32: 13 -1 7 4 -1 14
; expect %xor i32: 5 -3 7 0 7 12
; expect %cells[24] i32: 12 -1 0 4 -7 10
define amdgpu_kernel void @fetch_arithmetic_and_bits(
    ptr addrspace(1) %cells, ptr %operands, ptr %add, ptr %sub, ptr %and, ptr %or, ptr %xor) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %add.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 0, i32 %lane
  %add.result = call i32 @_Z16atomic_fetch_addPU3AS1VU7_Atomicii(ptr addrspace(1) %add.cell, i32 %operand)
  call void @put.i32(ptr %add, i32 %add.result)
  %sub.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 1, i32 %lane
  %sub.result = call i32 @_Z16atomic_fetch_subPU3AS1VU7_Atomicii(ptr addrspace(1) %sub.cell, i32 %operand)
  call void @put.i32(ptr %sub, i32 %sub.result)
  %and.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 2, i32 %lane
  %and.result = call i32 @_Z16atomic_fetch_andPU3AS1VU7_Atomicii(ptr addrspace(1) %and.cell, i32 %operand)
  call void @put.i32(ptr %and, i32 %and.result)
  %or.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 3, i32 %lane
  %or.result = call i32 @_Z15atomic_fetch_orPU3AS1VU7_Atomicii(ptr addrspace(1) %or.cell, i32 %operand)
  call void @put.i32(ptr %or, i32 %or.result)
  %xor.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 4, i32 %lane
  %xor.result = call i32 @_Z16atomic_fetch_xorPU3AS1VU7_Atomicii(ptr addrspace(1) %xor.cell, i32 %operand)
  call void @put.i32(ptr %xor, i32 %xor.result)
  ret void
}

;; grid = [6]
;; workgroup = [6]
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
define amdgpu_kernel void @fetch_least_and_greatest(
    ptr addrspace(1) %cells, ptr %operands, ptr %smin, ptr %umin, ptr %smax, ptr %umax) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call i32 @get.i32(ptr %operands)
  %smin.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 0, i32 %lane
  %smin.result = call i32 @_Z16atomic_fetch_minPU3AS1VU7_Atomicii(ptr addrspace(1) %smin.cell, i32 %operand)
  call void @put.i32(ptr %smin, i32 %smin.result)
  %umin.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 1, i32 %lane
  %umin.result = call i32 @_Z16atomic_fetch_minPU3AS1VU7_Atomicjj(ptr addrspace(1) %umin.cell, i32 %operand)
  call void @put.i32(ptr %umin, i32 %umin.result)
  %smax.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 2, i32 %lane
  %smax.result = call i32 @_Z16atomic_fetch_maxPU3AS1VU7_Atomicii(ptr addrspace(1) %smax.cell, i32 %operand)
  call void @put.i32(ptr %smax, i32 %smax.result)
  %umax.cell = getelementptr [6 x i32], ptr addrspace(1) %cells, i32 3, i32 %lane
  %umax.result = call i32 @_Z16atomic_fetch_maxPU3AS1VU7_Atomicjj(ptr addrspace(1) %umax.cell, i32 %operand)
  call void @put.i32(ptr %umax, i32 %umax.result)
  ret void
}

; The sum and the difference are those of cl_ext_float_atomics.
;; grid = [6]
;; workgroup = [6]
; given %cells f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; given %operands f32: 2.25 -3.0 -1.0 0.125 4.0 3.5
; expect %add f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells f32: 3.75 -5.0 7.0 0.375 3.5 6.5
; expect %sub f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[6] f32: -0.75 1.0 9.0 0.125 -4.5 -0.5
; expect %exchange f32: 1.5 -2.0 8.0 0.25 -0.5 3.0
; expect %cells[12] f32: 2.25 -3.0 -1.0 0.125 4.0 3.5
define amdgpu_kernel void @floats(
    ptr addrspace(1) %cells, ptr %operands, ptr %add, ptr %sub, ptr %exchange) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %operand = call float @get.f32(ptr %operands)
  %add.cell = getelementptr [6 x float], ptr addrspace(1) %cells, i32 0, i32 %lane
  %add.result = call float @_Z16atomic_fetch_addPU3AS1VU7_Atomicff(ptr addrspace(1) %add.cell, float %operand)
  call void @put.f32(ptr %add, float %add.result)
  %sub.cell = getelementptr [6 x float], ptr addrspace(1) %cells, i32 1, i32 %lane
  %sub.result = call float @_Z16atomic_fetch_subPU3AS1VU7_Atomicff(ptr addrspace(1) %sub.cell, float %operand)
  call void @put.f32(ptr %sub, float %sub.result)
  %exchange.cell = getelementptr [6 x float], ptr addrspace(1) %cells, i32 2, i32 %lane
  %exchange.result = call float @_Z15atomic_exchangePU3AS1VU7_Atomicff(ptr addrspace(1) %exchange.cell, float %operand)
  call void @put.f32(ptr %exchange, float %exchange.result)
  ret void
}

; A failure leaves what it found as the expected value.
; given %cells i32: 5 7 -3 7
; given %expected i32: 7
; expect %succeeded i8: 0 1 0 1
; expect %cells i32: 5 1 -3 3
; expect %expected i32: 5 7 -3 7
define amdgpu_kernel void @strong_exchange(
    ptr addrspace(1) %cells, ptr addrspace(1) %expected, ptr %succeeded) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %cells.at = getelementptr i32, ptr addrspace(1) %cells, i32 %lane
  %expected.at = getelementptr i32, ptr addrspace(1) %expected, i32 %lane
  %succeeded.result = call i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %cells.at, ptr addrspace(1) %expected.at, i32 %lane)
  call void @put.i1(ptr %succeeded, i1 %succeeded.result)
  ret void
}

; A failure leaves what it found as the expected value. A weak exchange may also fail for no reason,
; which amdsim never picks.
; given %cells i32: 5 7 -3 7
; given %expected i32: 7
; expect %succeeded i8: 0 1 0 1
; expect %cells i32: 5 1 -3 3
; expect %expected i32: 5 7 -3 7
define amdgpu_kernel void @weak_exchange(
    ptr addrspace(1) %cells, ptr addrspace(1) %expected, ptr %succeeded) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %cells.at = getelementptr i32, ptr addrspace(1) %cells, i32 %lane
  %expected.at = getelementptr i32, ptr addrspace(1) %expected, i32 %lane
  %succeeded.result = call i1 @_Z28atomic_compare_exchange_weakPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %cells.at, ptr addrspace(1) %expected.at, i32 %lane)
  call void @put.i1(ptr %succeeded, i1 %succeeded.result)
  ret void
}

; given %cells i32: 5 7 -3 8
; expect %first i32: 5 7 -3 8
; expect %second i32: 9 9 9 9
; expect %cells i32: 0 1 2 3 5
define amdgpu_kernel void @loads_and_stores(ptr addrspace(1) %cells, ptr %first, ptr %second) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspace(1) %cells, i32 %lane
  %first.result = call i32 @_Z11atomic_loadPU3AS1VU7_Atomici(ptr addrspace(1) %cell)
  call void @put.i32(ptr %first, i32 %first.result)
  call void @_Z11atomic_initPU3AS1VU7_Atomicii(ptr addrspace(1) %cell, i32 9)
  %second.result = call i32 @_Z11atomic_loadPU3AS1VU7_Atomici(ptr addrspace(1) %cell)
  call void @put.i32(ptr %second, i32 %second.result)
  call void @_Z12atomic_storePU3AS1VU7_Atomicii(ptr addrspace(1) %cell, i32 %lane)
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
