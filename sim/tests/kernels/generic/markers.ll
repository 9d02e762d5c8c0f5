; Intrinsics that state facts, give hints or read the machine's state. The values follow the
; definitions in the LangRef of LLVM 22. Those without a result stand between a load and a store,
; which they must not disturb.
target triple = "amdgcn-amd-amdhsa"

@text = private addrspace(4) constant [2 x i8] c"a\00"

declare void @llvm.fake.use(...)
declare i32 @llvm.ssa.copy.i32(i32)

; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
define amdgpu_kernel void @hints(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  call void @llvm.donothing()
  call void @llvm.sideeffect()
  call void @llvm.debugtrap()
  call void @llvm.assume(i1 true)
  call void @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
  call void @llvm.prefetch.p0(ptr %xs, i32 0, i32 3, i32 1)
  call void @llvm.var.annotation.p0.p4(ptr %xs, ptr addrspace(4) @text, ptr addrspace(4) @text, i32 1, ptr addrspace(4) null)
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  call void (...) @llvm.fake.use(i32 %x)
  %region = call ptr @llvm.invariant.start.p0(i64 16, ptr %xs)
  call void @llvm.invariant.end.p0(ptr %region, i64 16, ptr %xs)
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; given %xs i32: 3 1 4 1
; given %reals f32: 1.5 -0.0 inf 3.0
; expect %expect i32: 3 1 4 1
; expect %likely i32: 3 1 4 1
; expect %annotated i32: 3 1 4 1
; expect %copy i32: 3 1 4 1
; expect %fenced f32: 1.5 -0.0 inf 3.0
define amdgpu_kernel void @identities(
    ptr %xs, ptr %reals, ptr %expect, ptr %likely, ptr %annotated, ptr %copy, ptr %fenced) {
  %x = call i32 @get.i32(ptr %xs)
  %real = call float @get.f32(ptr %reals)
  %expect.result = call i32 @llvm.expect.i32(i32 %x, i32 9)
  call void @put.i32(ptr %expect, i32 %expect.result)
  %likely.result = call i32 @llvm.expect.with.probability.i32(i32 %x, i32 9, double 0.5)
  call void @put.i32(ptr %likely, i32 %likely.result)
  %annotated.result = call i32 @llvm.annotation.i32.p4(i32 %x, ptr addrspace(4) @text, ptr addrspace(4) @text, i32 1)
  call void @put.i32(ptr %annotated, i32 %annotated.result)
  %copy.result = call i32 @llvm.ssa.copy.i32(i32 %x)
  call void @put.i32(ptr %copy, i32 %copy.result)
  %fenced.result = call float @llvm.arithmetic.fence.f32(float %real)
  call void @put.f32(ptr %fenced, float %fenced.result)
  ret void
}

; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
define amdgpu_kernel void @the_same_pointer(ptr %xs, ptr %out) {
  %laundered = call ptr @llvm.launder.invariant.group.p0(ptr %xs)
  %stripped = call ptr @llvm.strip.invariant.group.p0(ptr %laundered)
  %annotated = call ptr @llvm.ptr.annotation.p0.p4(ptr %stripped, ptr addrspace(4) @text, ptr addrspace(4) @text, i32 1, ptr addrspace(4) null)
  %x = call i32 @get.i32(ptr %annotated)
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; Each of these may have more than one answer, so no verdict may rest on it.
;; grid = [1]
;; workgroup = [1]
; with latitude
; given %xs i32: 3
; expect %constant i8: varies
; expect %runtime.check i8: varies
; expect %ubsan.check i8: varies
define amdgpu_kernel void @left_to_the_compiler(
    ptr %xs, ptr %constant, ptr %runtime.check, ptr %ubsan.check) {
  %x = call i32 @get.i32(ptr %xs)
  %constant.result = call i1 @llvm.is.constant.i32(i32 %x)
  call void @put.i1(ptr %constant, i1 %constant.result)
  %runtime.check.result = call i1 @llvm.allow.runtime.check(metadata !"check")
  call void @put.i1(ptr %runtime.check, i1 %runtime.check.result)
  %ubsan.check.result = call i1 @llvm.allow.ubsan.check(i8 5)
  call void @put.i1(ptr %ubsan.check, i1 %ubsan.check.result)
  ret void
}

; Nor may one rest on these.
;; grid = [1]
;; workgroup = [1]
; with latitude
; expect %cycle i64: varies
; expect %steady i64: varies
; expect %return i32: varies
; expect %frame i32: varies
define amdgpu_kernel void @left_to_the_machine(ptr %cycle, ptr %steady, ptr %return, ptr %frame) {
  %cycle.result = call i64 @llvm.readcyclecounter()
  call void @put.i64(ptr %cycle, i64 %cycle.result)
  %steady.result = call i64 @llvm.readsteadycounter()
  call void @put.i64(ptr %steady, i64 %steady.result)
  %return.address = call ptr @llvm.returnaddress(i32 0)
  store ptr %return.address, ptr %return
  %frame.address = call ptr addrspace(5) @llvm.frameaddress.p5(i32 0)
  store ptr addrspace(5) %frame.address, ptr %frame
  ret void
}

; 1 is to nearest, with which a kernel starts.
; expect %mode i32: 1 1 1 1
define amdgpu_kernel void @rounding_mode(ptr %mode) {
  %mode.result = call i32 @llvm.get.rounding()
  call void @put.i32(ptr %mode, i32 %mode.result)
  ret void
}

; expect trap: llvm.trap
define amdgpu_kernel void @trap() {
  call void @llvm.trap()
  unreachable
}

; expect trap: llvm.ubsantrap
define amdgpu_kernel void @ubsan_trap() {
  call void @llvm.ubsantrap(i8 5)
  unreachable
}

; Lane i goes round i + 1 times, and its last round is with the lanes from i on.
; expect %masks i64: 15 14 12 8
define amdgpu_kernel void @convergence_tokens(ptr %masks) convergent {
entry:
  %entered = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entered) ]
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true) [ "convergencectrl"(token %heart) ]
  %next = add i32 %round, 1
  %again = icmp ult i32 %round, %lane
  br i1 %again, label %loop, label %end
end:
  %anchor = call token @llvm.experimental.convergence.anchor()
  call void @llvm.amdgcn.wave.barrier() [ "convergencectrl"(token %anchor) ]
  call void @put.i64(ptr %masks, i64 %mask)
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

define internal void @put.i64(ptr %array, i64 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  store i64 %value, ptr %at
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
