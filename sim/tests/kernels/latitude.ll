; What the LangRef lets a pass do, which `before` must therefore not pin down.
target triple = "amdgcn-amd-amdhsa"

@word = addrspace(3) global i32 poison

; A byte's atomics, widened to a dword whose other bytes are undef.
;; grid = [1]
;; workgroup = [1]
; expect arg0 i8: 7 undef
define amdgpu_kernel void @widened_atomics(ptr addrspace(1) %out) {
entry:
  store i8 1, ptr addrspace(3) @word
  %old = atomicrmw or ptr addrspace(3) @word, i32 2 monotonic
  %guess = load i32, ptr addrspace(3) @word
  %new = xor i32 %guess, 4
  %pair = cmpxchg ptr addrspace(3) @word, i32 %guess, i32 %new monotonic monotonic
  %won = extractvalue { i32, i1 } %pair, 1
  br i1 %won, label %report, label %done
report:
  %final = load i32, ptr addrspace(3) @word
  store i32 %final, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

;; grid = [1]
;; workgroup = [1]
; with latitude
; expect arg0[1] f32: varies
define amdgpu_kernel void @atomic_may_flush(ptr addrspace(1) %out) "denormal-fp-math-f32"="preserve-sign" {
  %denormal = getelementptr float, ptr addrspace(1) %out, i32 1
  %old = atomicrmw fadd ptr addrspace(1) %denormal, float 0.0 monotonic
  ret void
}

; Wave 1 fails its exchange, which acquires what wave 0 released.
;; grid = [128]
;; workgroup = [128]
; with races
; expect arg0 i32: 1 7 7
define amdgpu_kernel void @failure_acquires(ptr addrspace(1) %flag) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %data = getelementptr i32, ptr addrspace(1) %flag, i32 1
  switch i32 %id, label %done [ i32 0, label %send
                                i32 64, label %wait ]
send:
  store i32 7, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  br label %done
wait:
  %pair = cmpxchg ptr addrspace(1) %flag, i32 0, i32 0 monotonic acquire
  %is.unset = extractvalue { i32, i1 } %pair, 1
  br i1 %is.unset, label %wait, label %receive
receive:
  %value = load i32, ptr addrspace(1) %data
  %copy = getelementptr i32, ptr addrspace(1) %flag, i32 2
  store i32 %value, ptr addrspace(1) %copy
  br label %done
done:
  ret void
}

;; args = [{ buffer = "i64", count = 1 }, { value = "null" }]
; expect arg0 i64: poison
define amdgpu_kernel void @nothing_is_in_bounds_of_null(ptr addrspace(1) %out, ptr %null) {
  %moved = getelementptr inbounds i8, ptr %null, i64 8
  store ptr %moved, ptr addrspace(1) %out
  ret void
}

; expect poison-use: the place in the buffer
define amdgpu_kernel void @fat_offset_overflows(ptr addrspace(7) %in) {
  %far = getelementptr inbounds i32, ptr addrspace(7) %in, i32 u0x40000000
  %value = load i32, ptr addrspace(7) %far
  ret void
}

; expect false-invariant: invariant load
define amdgpu_kernel void @immutable_type(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  %value = load i32, ptr addrspace(1) %out, !tbaa !0
  ret void
}

define internal void @scribble(ptr addrspace(1) dead_on_return %dead) {
  store i32 7, ptr addrspace(1) %dead
  ret void
}

; with latitude
; expect arg0 i32: poison
; expect arg1 i32: varies
; expect arg2 i32: varies
define amdgpu_kernel void @bytes_that_claims_leave_open(ptr addrspace(1) %dead, ptr addrspace(1) %copy, ptr addrspace(1) %size) {
  %value = load i32, ptr addrspace(1) %size, !invariant.group !3
  store i32 %value, ptr addrspace(1) %copy
  call void @scribble(ptr addrspace(1) %dead)
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i32 28
  %lds = load i32, ptr addrspace(4) %field
  store i32 %lds, ptr addrspace(1) %size
  ret void
}

declare i32 @passes_on(i32 returned)
declare void @stop() noreturn

define internal i32 @low_byte(i32 returned %x) {
  %low = and i32 %x, 255
  ret i32 %low
}

; expect arg0 i32: 1234
; expect bad-call: marked returned
define amdgpu_kernel void @returned_arguments(ptr addrspace(1) %out) {
  %same = call i32 @passes_on(i32 1234)
  store i32 %same, ptr addrspace(1) %out
  %other = call i32 @low_byte(i32 1234)
  ret void
}

; expect unreachable: noreturn
define amdgpu_kernel void @unknown_function_does_not_return() {
  call void @stop()
  ret void
}

!0 = !{!1, !1, i64 0, i64 1}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
!3 = !{}

; LLVM adds four times the operand at once, which need not round as four additions do.
; Each of them may be off by 1.5 * 2^-23 of the sum, which is 4 + 2^-21.
; with latitude
; expect arg0 f32: 3.9999976..4.0000033
; expect arg1 f32: varies
define amdgpu_kernel void @float_sums_are_regrouped(ptr addrspace(1) %sum, ptr addrspace(1) %seen) {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float 0x3FF0000020000000 monotonic
  store float %old, ptr addrspace(1) %seen
  ret void
}

; with latitude
; expect arg0 f32: 4.0..4.0
define amdgpu_kernel void @sums_of_small_whole_numbers_are_exact(ptr addrspace(1) %sum) {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float 1.0 monotonic
  ret void
}

; A store of an aggregate leaves its padding undef, through a buffer too.
; with latitude
; expect arg0 u8: 1 undef undef undef 2
define amdgpu_kernel void @padding_in_a_buffer(ptr addrspace(1) %out) {
  %resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 64, i32 159744)
  %fat = addrspacecast ptr addrspace(8) %resource to ptr addrspace(7)
  store { i8, i32 } { i8 1, i32 2 }, ptr addrspace(7) %fat
  ret void
}

; A product that needs no rounding is the same whether it is fused or not, down to its bits.
; with latitude
; given %in f32: 1.5 0.1
; expect %out i32: 0x4010 varies
define amdgpu_kernel void @exact_product_under_contract(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <2 x float>, ptr addrspace(1) %in
  %square = fmul contract <2 x float> %x, %x
  %bits = bitcast <2 x float> %square to <2 x i32>
  %high = lshr <2 x i32> %bits, splat (i32 16)
  store <2 x i32> %high, ptr addrspace(1) %out
  ret void
}
