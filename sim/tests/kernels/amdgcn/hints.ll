; Waits, hints, messages and clocks. By the ISA manuals and LLVM's IntrinsicsAMDGPU.td, none of them
; changes a register or memory, so a value that is loaded before them is stored after them
; unchanged.
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.amdgcn.buffer.wbinvl1()
declare void @llvm.amdgcn.buffer.wbinvl1.vol()
declare void @llvm.amdgcn.buffer.wbinvl1.sc()

; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
define amdgpu_kernel void @scheduling(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.amdgcn.s.nop(i16 3)
  call void @llvm.amdgcn.s.sleep(i32 2)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.incperflevel(i32 1)
  call void @llvm.amdgcn.s.decperflevel(i32 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 2, i32 1, i32 0)
  call void @llvm.amdgcn.iglp.opt(i32 0)
  call void @llvm.amdgcn.wave.barrier()
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; with gfx1200
; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
define amdgpu_kernel void @counters(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  call void @llvm.amdgcn.s.wait.loadcnt(i16 0)
  call void @llvm.amdgcn.s.wait.storecnt(i16 0)
  call void @llvm.amdgcn.s.wait.samplecnt(i16 0)
  call void @llvm.amdgcn.s.wait.bvhcnt(i16 0)
  call void @llvm.amdgcn.s.wait.expcnt(i16 0)
  call void @llvm.amdgcn.s.wait.dscnt(i16 0)
  call void @llvm.amdgcn.s.wait.kmcnt(i16 0)
  call void @llvm.amdgcn.s.sleep.var(i32 2)
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; with gfx803
; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
define amdgpu_kernel void @caches(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  call void @llvm.amdgcn.s.dcache.inv()
  call void @llvm.amdgcn.s.dcache.inv.vol()
  call void @llvm.amdgcn.s.dcache.wb()
  call void @llvm.amdgcn.s.dcache.wb.vol()
  call void @llvm.amdgcn.buffer.wbinvl1()
  call void @llvm.amdgcn.buffer.wbinvl1.vol()
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; with gfx600
; given %in i32: 3
; expect %out i32: 3
define amdgpu_kernel void @cache_of_gfx6(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  call void @llvm.amdgcn.buffer.wbinvl1.sc()
  store i32 %x, ptr addrspace(1) %out
  ret void
}

; with gfx1200
; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
define amdgpu_kernel void @prefetches(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %xs, i16 0, i64 16, i32 u0x31027000)
  call void @llvm.amdgcn.s.prefetch.data.p0(ptr %xs, i32 1)
  call void @llvm.amdgcn.s.buffer.prefetch.data(ptr addrspace(8) %buffer, i32 0, i32 1)
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; Each of the six is seen outside the wave, and is an event of each work-item.
; with gfx1030 events
; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
; expect events: 24
define amdgpu_kernel void @messages(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)
  call void @llvm.amdgcn.s.sendmsghalt(i32 1, i32 0)
  call void @llvm.amdgcn.s.sethalt(i32 0)
  call void @llvm.amdgcn.s.ttracedata(i32 7)
  call void @llvm.amdgcn.s.ttracedata.imm(i16 7)
  call void @llvm.amdgcn.s.setreg(i32 u0xf814, i32 0)
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; with gfx1030 events
; given %xs i32: 3 1 4 1
; expect %out i32: 3 1 4 1
; expect events: 8
define amdgpu_kernel void @exports(ptr %xs, ptr %out) {
  %x = call i32 @get.i32(ptr %xs)
  call void @llvm.amdgcn.exp.i32(i32 0, i32 15, i32 %x, i32 %x, i32 %x, i32 %x, i1 false, i1 false)
  call void @llvm.amdgcn.exp.compr.v2i16(i32 1, i32 15, <2 x i16> zeroinitializer, <2 x i16> zeroinitializer, i1 true, i1 false)
  call void @put.i32(ptr %out, i32 %x)
  ret void
}

; Nothing fixes these values, so no verdict may rest on them.
;; grid = [1]
;; workgroup = [1]
; with gfx1030 latitude
; expect %register i32: varies
; expect %pc i64: varies
; expect %time i64: varies
; expect %real.time i64: varies
define amdgpu_kernel void @state_of_the_chip(ptr %register, ptr %pc, ptr %time, ptr %real.time) {
  %register.result = call i32 @llvm.amdgcn.s.getreg(i32 u0xf804)
  call void @put.i32(ptr %register, i32 %register.result)
  %pc.result = call i64 @llvm.amdgcn.s.getpc()
  call void @put.i64(ptr %pc, i64 %pc.result)
  %time.result = call i64 @llvm.amdgcn.s.memtime()
  call void @put.i64(ptr %time, i64 %time.result)
  %real.time.result = call i64 @llvm.amdgcn.s.memrealtime()
  call void @put.i64(ptr %real.time, i64 %real.time.result)
  ret void
}

; The answer comes from outside, once for the whole wave.
; with gfx1100 events
; expect %uniform i8: 1 1 1 1
; expect events: 4
define amdgpu_kernel void @answer_to_a_message(ptr %uniform) {
  %answer = call i32 @llvm.amdgcn.s.sendmsg.rtn.i32(i32 128)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %answer)
  %is.same = icmp eq i32 %answer, %first
  call void @put.i1(ptr %uniform, i1 %is.same)
  ret void
}

; Only pixel shaders have helper lanes. A dead value may be anything.
; expect %ps.live i8: 1 1 1 1
; expect %live.mask i8: 1 1 1 1
; expect %dead i32: poison poison poison poison
define amdgpu_kernel void @live_lanes(ptr %ps.live, ptr %live.mask, ptr %dead) {
  %ps.live.result = call i1 @llvm.amdgcn.ps.live()
  call void @put.i1(ptr %ps.live, i1 %ps.live.result)
  %live.mask.result = call i1 @llvm.amdgcn.live.mask()
  call void @put.i1(ptr %live.mask, i1 %live.mask.result)
  %dead.result = call i32 @llvm.amdgcn.dead.i32()
  call void @put.i32(ptr %dead, i32 %dead.result)
  ret void
}

; expect %out i32: 1
define amdgpu_kernel void @end_of_the_program(ptr %out) {
  store i32 1, ptr %out
  call void @llvm.amdgcn.endpgm()
  store i32 2, ptr %out
  ret void
}

; expect unreachable: is reached
define amdgpu_kernel void @unreachable() {
  call void @llvm.amdgcn.unreachable()
  ret void
}

; Of three waves, exactly one is the first at the barrier.
;; grid = [96]
;; workgroup = [96]
; with gfx1200
; given %counts i32: 0
; expect %counts i32: 64 32
define amdgpu_kernel void @first_to_signal(ptr %counts) {
  %is.first = call i1 @llvm.amdgcn.s.barrier.signal.isfirst(i32 -1)
  call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  %first = zext i1 %is.first to i32
  call void @tally.i32(ptr %counts, i32 %first)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal i32 @get.i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  %value = load i32, ptr %at
  ret i32 %value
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

define internal void @tally.i32(ptr %counts, i32 %value) {
  %at = getelementptr i32, ptr %counts, i32 %value
  %old = atomicrmw add ptr %at, i32 1 monotonic
  ret void
}
