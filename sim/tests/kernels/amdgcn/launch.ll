; What a wave knows of its launch, as AMDGPUUsage and HSA's dispatch packet define it. An id is
; checked by counting how many work-items have each value.
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [5 x i32] poison, align 4

;; grid = [8, 6, 12]
;; workgroup = [2, 3, 4]
; given %item.x i32: 0
; given %item.y i32: 0
; given %item.z i32: 0
; given %group.x i32: 0
; given %group.y i32: 0
; given %group.z i32: 0
; expect %item.x i32: 288 288 0
; expect %item.y i32: 192 192 192 0
; expect %item.z i32: 144 144 144 144 0
; expect %group.x i32: 144 144 144 144 0
; expect %group.y i32: 288 288 0
; expect %group.z i32: 192 192 192 0
define amdgpu_kernel void @ids(
    ptr %item.x, ptr %item.y, ptr %item.z, ptr %group.x, ptr %group.y, ptr %group.z) {
  %item.x.result = call i32 @llvm.amdgcn.workitem.id.x()
  call void @tally.i32(ptr %item.x, i32 %item.x.result)
  %item.y.result = call i32 @llvm.amdgcn.workitem.id.y()
  call void @tally.i32(ptr %item.y, i32 %item.y.result)
  %item.z.result = call i32 @llvm.amdgcn.workitem.id.z()
  call void @tally.i32(ptr %item.z, i32 %item.z.result)
  %group.x.result = call i32 @llvm.amdgcn.workgroup.id.x()
  call void @tally.i32(ptr %group.x, i32 %group.x.result)
  %group.y.result = call i32 @llvm.amdgcn.workgroup.id.y()
  call void @tally.i32(ptr %group.y, i32 %group.y.result)
  %group.z.result = call i32 @llvm.amdgcn.workgroup.id.z()
  call void @tally.i32(ptr %group.z, i32 %group.z.result)
  ret void
}

; These are the names that the ids have on R600.
;; grid = [8, 6, 12]
;; workgroup = [2, 3, 4]
; given %item.x i32: 0
; given %item.y i32: 0
; given %item.z i32: 0
; given %group.x i32: 0
; given %group.y i32: 0
; given %group.z i32: 0
; expect %item.x i32: 288 288 0
; expect %item.y i32: 192 192 192 0
; expect %item.z i32: 144 144 144 144 0
; expect %group.x i32: 144 144 144 144 0
; expect %group.y i32: 288 288 0
; expect %group.z i32: 192 192 192 0
define amdgpu_kernel void @r600_ids(
    ptr %item.x, ptr %item.y, ptr %item.z, ptr %group.x, ptr %group.y, ptr %group.z) {
  %item.x.result = call i32 @llvm.r600.read.tidig.x()
  call void @tally.i32(ptr %item.x, i32 %item.x.result)
  %item.y.result = call i32 @llvm.r600.read.tidig.y()
  call void @tally.i32(ptr %item.y, i32 %item.y.result)
  %item.z.result = call i32 @llvm.r600.read.tidig.z()
  call void @tally.i32(ptr %item.z, i32 %item.z.result)
  %group.x.result = call i32 @llvm.r600.read.tgid.x()
  call void @tally.i32(ptr %group.x, i32 %group.x.result)
  %group.y.result = call i32 @llvm.r600.read.tgid.y()
  call void @tally.i32(ptr %group.y, i32 %group.y.result)
  %group.z.result = call i32 @llvm.r600.read.tgid.z()
  call void @tally.i32(ptr %group.z, i32 %group.z.result)
  ret void
}

;; grid = [10, 18, 28]
;; workgroup = [2, 3, 4]
; expect %ngroups.x i32: 5
; expect %ngroups.y i32: 6
; expect %ngroups.z i32: 7
; expect %global.size.x i32: 10
; expect %global.size.y i32: 18
; expect %global.size.z i32: 28
; expect %local.size.x i32: 2
; expect %local.size.y i32: 3
; expect %local.size.z i32: 4
define amdgpu_kernel void @r600_sizes(
    ptr %ngroups.x, ptr %ngroups.y, ptr %ngroups.z, ptr %global.size.x, ptr %global.size.y,
    ptr %global.size.z, ptr %local.size.x, ptr %local.size.y, ptr %local.size.z) {
  %ngroups.x.result = call i32 @llvm.r600.read.ngroups.x()
  store i32 %ngroups.x.result, ptr %ngroups.x
  %ngroups.y.result = call i32 @llvm.r600.read.ngroups.y()
  store i32 %ngroups.y.result, ptr %ngroups.y
  %ngroups.z.result = call i32 @llvm.r600.read.ngroups.z()
  store i32 %ngroups.z.result, ptr %ngroups.z
  %global.size.x.result = call i32 @llvm.r600.read.global.size.x()
  store i32 %global.size.x.result, ptr %global.size.x
  %global.size.y.result = call i32 @llvm.r600.read.global.size.y()
  store i32 %global.size.y.result, ptr %global.size.y
  %global.size.z.result = call i32 @llvm.r600.read.global.size.z()
  store i32 %global.size.z.result, ptr %global.size.z
  %local.size.x.result = call i32 @llvm.r600.read.local.size.x()
  store i32 %local.size.x.result, ptr %local.size.x
  %local.size.y.result = call i32 @llvm.r600.read.local.size.y()
  store i32 %local.size.y.result, ptr %local.size.y
  %local.size.z.result = call i32 @llvm.r600.read.local.size.z()
  store i32 %local.size.z.result, ptr %local.size.z
  ret void
}

;; grid = [160]
;; workgroup = [80]
; with gfx1200
; given %wave i32: 0
; expect %wave i32: 64 64 32 0
; expect %size i32: 32
define amdgpu_kernel void @waves_of_32(ptr %wave, ptr %size) {
  %wave.result = call i32 @llvm.amdgcn.wave.id()
  call void @tally.i32(ptr %wave, i32 %wave.result)
  %size.result = call i32 @llvm.amdgcn.wavefrontsize()
  store i32 %size.result, ptr %size
  ret void
}

; with gfx1200 +wavefrontsize64
; expect %size i32: 64
define amdgpu_kernel void @waves_of_64(ptr %size) {
  %size.result = call i32 @llvm.amdgcn.wavefrontsize()
  store i32 %size.result, ptr %size
  ret void
}

; The flat id takes each value below 12 equally often.
;; grid = [8, 6, 6]
;; workgroup = [1, 1, 1]
; with gfx1250
; given %cluster.x i32: 0
; given %cluster.y i32: 0
; given %cluster.z i32: 0
; given %flat i32: 0
; expect %cluster.x i32: 72 72 72 72 0
; expect %cluster.y i32: 144 144 0
; expect %cluster.z i32: 96 96 96 0
; expect %flat i32: 24 24 24 24 24 24 24 24 24 24 24 24 0
; expect %max.flat i32: 11
define amdgpu_kernel void @clusters(
    ptr %cluster.x, ptr %cluster.y, ptr %cluster.z, ptr %flat, ptr %max.flat) "amdgpu-cluster-dims"="2,3,2" {
  %cluster.x.result = call i32 @llvm.amdgcn.cluster.id.x()
  call void @tally.i32(ptr %cluster.x, i32 %cluster.x.result)
  %cluster.y.result = call i32 @llvm.amdgcn.cluster.id.y()
  call void @tally.i32(ptr %cluster.y, i32 %cluster.y.result)
  %cluster.z.result = call i32 @llvm.amdgcn.cluster.id.z()
  call void @tally.i32(ptr %cluster.z, i32 %cluster.z.result)
  %flat.result = call i32 @llvm.amdgcn.cluster.workgroup.flat.id()
  call void @tally.i32(ptr %flat, i32 %flat.result)
  %max.flat.result = call i32 @llvm.amdgcn.cluster.workgroup.max.flat.id()
  store i32 %max.flat.result, ptr %max.flat
  ret void
}

;; grid = [3, 2, 6]
;; workgroup = [1, 1, 1]
; with gfx1250
; given %id.x i32: 0
; given %id.y i32: 0
; given %id.z i32: 0
; expect %id.x i32: 36 0
; expect %id.y i32: 18 18 0
; expect %id.z i32: 12 12 12 0
; expect %max.x i32: 0
; expect %max.y i32: 1
; expect %max.z i32: 2
define amdgpu_kernel void @groups_in_clusters_of_1_2_3(
    ptr %id.x, ptr %id.y, ptr %id.z, ptr %max.x, ptr %max.y, ptr %max.z) "amdgpu-cluster-dims"="1,2,3" {
  %id.x.result = call i32 @llvm.amdgcn.cluster.workgroup.id.x()
  call void @tally.i32(ptr %id.x, i32 %id.x.result)
  %id.y.result = call i32 @llvm.amdgcn.cluster.workgroup.id.y()
  call void @tally.i32(ptr %id.y, i32 %id.y.result)
  %id.z.result = call i32 @llvm.amdgcn.cluster.workgroup.id.z()
  call void @tally.i32(ptr %id.z, i32 %id.z.result)
  %max.x.result = call i32 @llvm.amdgcn.cluster.workgroup.max.id.x()
  store i32 %max.x.result, ptr %max.x
  %max.y.result = call i32 @llvm.amdgcn.cluster.workgroup.max.id.y()
  store i32 %max.y.result, ptr %max.y
  %max.z.result = call i32 @llvm.amdgcn.cluster.workgroup.max.id.z()
  store i32 %max.z.result, ptr %max.z
  ret void
}

;; grid = [3, 2, 6]
;; workgroup = [1, 1, 1]
; with gfx1250
; given %id.x i32: 0
; given %id.y i32: 0
; given %id.z i32: 0
; expect %id.x i32: 12 12 12 0
; expect %id.y i32: 36 0
; expect %id.z i32: 18 18 0
; expect %max.x i32: 2
; expect %max.y i32: 0
; expect %max.z i32: 1
define amdgpu_kernel void @groups_in_clusters_of_3_1_2(
    ptr %id.x, ptr %id.y, ptr %id.z, ptr %max.x, ptr %max.y, ptr %max.z) "amdgpu-cluster-dims"="3,1,2" {
  %id.x.result = call i32 @llvm.amdgcn.cluster.workgroup.id.x()
  call void @tally.i32(ptr %id.x, i32 %id.x.result)
  %id.y.result = call i32 @llvm.amdgcn.cluster.workgroup.id.y()
  call void @tally.i32(ptr %id.y, i32 %id.y.result)
  %id.z.result = call i32 @llvm.amdgcn.cluster.workgroup.id.z()
  call void @tally.i32(ptr %id.z, i32 %id.z.result)
  %max.x.result = call i32 @llvm.amdgcn.cluster.workgroup.max.id.x()
  store i32 %max.x.result, ptr %max.x
  %max.y.result = call i32 @llvm.amdgcn.cluster.workgroup.max.id.y()
  store i32 %max.y.result, ptr %max.y
  %max.z.result = call i32 @llvm.amdgcn.cluster.workgroup.max.id.z()
  store i32 %max.z.result, ptr %max.z
  ret void
}

; The packet has the group's sizes from byte 4, and the grid's from byte 12.
;; grid = [4, 9, 5]
;; workgroup = [2, 3, 1]
; expect %group i16: 2 3 1
; expect %grid i32: 4 9 5
define amdgpu_kernel void @dispatch_packet(ptr %group, ptr %grid) {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %group.at = getelementptr i8, ptr addrspace(4) %packet, i32 4
  call void @llvm.memcpy.p0.p4.i32(ptr %group, ptr addrspace(4) %group.at, i32 6, i1 false)
  %grid.at = getelementptr i8, ptr addrspace(4) %packet, i32 12
  call void @llvm.memcpy.p0.p4.i32(ptr %grid, ptr addrspace(4) %grid.at, i32 12, i1 false)
  ret void
}

; The second argument is at byte 8. The hidden ones start with the counts of groups.
;; grid = [4, 9, 5]
;; workgroup = [2, 3, 1]
;; args = [{ buffer = "i32", count = 4 }, { value = 77 }]
; expect arg0 i32: 77 2 3 5
define amdgpu_kernel void @arguments(ptr %out, i32 %number) {
  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %number.at = getelementptr i8, ptr addrspace(4) %segment, i32 8
  call void @llvm.memcpy.p0.p4.i32(ptr %out, ptr addrspace(4) %number.at, i32 4, i1 false)
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %counts = getelementptr i32, ptr %out, i32 1
  call void @llvm.memcpy.p0.p4.i32(ptr %counts, ptr addrspace(4) %hidden, i32 12, i1 false)
  ret void
}

; The word at byte 64 of the queue is the high half of every flat address of LDS.
; with gfx803
; expect %difference i32: 0
define amdgpu_kernel void @queue(ptr %difference) {
  %queue = call ptr addrspace(4) @llvm.amdgcn.queue.ptr()
  %aperture.at = getelementptr i8, ptr addrspace(4) %queue, i32 64
  %aperture = load i32, ptr addrspace(4) %aperture.at
  %flat = addrspacecast ptr addrspace(3) @tile to ptr
  %address = ptrtoint ptr %flat to i64
  %halves = bitcast i64 %address to <2 x i32>
  %high = extractelement <2 x i32> %halves, i32 1
  %result = sub i32 %aperture, %high
  store i32 %result, ptr %difference
  ret void
}

; The runtime picks the id, and every group sees the same.
;; grid = [3]
;; workgroup = [1]
; given %first i64: -1
; given %agree i32: 0
; expect %agree i32: 1 2
define amdgpu_kernel void @dispatch_id(ptr %first, ptr %agree) {
  %id = call i64 @llvm.amdgcn.dispatch.id()
  %earlier = atomicrmw xchg ptr %first, i64 %id monotonic
  %is.same = icmp eq i64 %earlier, %id
  %same = zext i1 %is.same to i32
  call void @tally.i32(ptr %agree, i32 %same)
  ret void
}

; expect %size i32: 20
; expect %id i32: 5
define amdgpu_kernel void @static_lds(ptr %size, ptr %id) !llvm.amdgcn.lds.kernel.id !0 {
  store i32 1, ptr addrspace(3) @tile
  %size.result = call i32 @llvm.amdgcn.groupstaticsize()
  store i32 %size.result, ptr %size
  %id.result = call i32 @llvm.amdgcn.lds.kernel.id()
  store i32 %id.result, ptr %id
  ret void
}

; The lanes point into LDS, private memory, global memory and nowhere.
; expect %shared i8: 1 0 0 0
; expect %private i8: 0 1 0 0
; expect %in.lds i32: 41 41 41 41
; expect %in.stack i32: 42 42 42 42
define amdgpu_kernel void @apertures(ptr %shared, ptr %private, ptr %in.lds, ptr %in.stack) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = alloca i32, addrspace(5)
  store i32 41, ptr addrspace(3) @tile
  store i32 42, ptr addrspace(5) %slot
  %lds = call ptr @llvm.amdgcn.addrspacecast.nonnull.p0.p3(ptr addrspace(3) @tile)
  %stack = call ptr @llvm.amdgcn.addrspacecast.nonnull.p0.p5(ptr addrspace(5) %slot)
  %one = insertelement <4 x ptr> zeroinitializer, ptr %lds, i32 0
  %two = insertelement <4 x ptr> %one, ptr %stack, i32 1
  %three = insertelement <4 x ptr> %two, ptr %shared, i32 2
  %pointer = extractelement <4 x ptr> %three, i32 %lane
  %shared.result = call i1 @llvm.amdgcn.is.shared(ptr %pointer)
  call void @put.i1(ptr %shared, i1 %shared.result)
  %private.result = call i1 @llvm.amdgcn.is.private(ptr %pointer)
  call void @put.i1(ptr %private, i1 %private.result)
  %lds.value = load i32, ptr %lds
  call void @put.i32(ptr %in.lds, i32 %lds.value)
  %stack.value = load i32, ptr %stack
  call void @put.i32(ptr %in.stack, i32 %stack.value)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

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

define internal void @tally.i32(ptr %counts, i32 %value) {
  %at = getelementptr i32, ptr %counts, i32 %value
  %old = atomicrmw add ptr %at, i32 1 monotonic
  ret void
}

!0 = !{i32 5}
