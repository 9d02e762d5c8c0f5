declare i32 @llvm.amdgcn.workitem.id.x()
declare ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
declare void @llvm.memcpy.p5.p4.i32(ptr addrspace(5), ptr addrspace(4), i32, i1)
declare void @llvm.memset.p5.i32(ptr addrspace(5), i8, i32, i1)
declare void @llvm.lifetime.start.p5(ptr addrspace(5))
declare void @llvm.lifetime.end.p5(ptr addrspace(5))

@table = internal addrspace(4) constant [4 x i32] [i32 5, i32 6, i32 7, i32 8]
@third = internal addrspace(4) constant ptr addrspace(4) getelementptr (i32, ptr addrspace(4) @table, i32 2)
@word = internal addrspace(3) global i32 poison, align 4
@dynamic = external addrspace(3) global [0 x i32]

; expect arg0 i32: 5 6 7 8
define amdgpu_kernel void @private_array(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %a = alloca [4 x i32], addrspace(5)
  call void @llvm.memcpy.p5.p4.i32(ptr addrspace(5) align 4 %a, ptr addrspace(4) align 4 @table, i32 16, i1 false)
  %at = getelementptr inbounds [4 x i32], ptr addrspace(5) %a, i32 0, i32 %id
  %flat = addrspacecast ptr addrspace(5) %at to ptr
  %v = load i32, ptr %flat
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; expect arg0 i8: 0 1 2 3 9 undef
define amdgpu_kernel void @memset_of_each_length(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %a = alloca i32, addrspace(5)
  call void @llvm.memset.p5.i32(ptr addrspace(5) %a, i8 9, i32 %id, i1 false)
  %v = load i32, ptr addrspace(5) %a
  %first = icmp eq i32 %id, 0
  %w = select i1 %first, i32 50462976, i32 %v
  store i32 %w, ptr addrspace(1) %slot
  ret void
}

; expect arg0 i32: 7
define amdgpu_kernel void @pointer_in_initializer(ptr addrspace(1) %out) {
entry:
  %at = load ptr addrspace(4), ptr addrspace(4) @third
  %v = load i32, ptr addrspace(4) %at
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; expect out-of-bounds: offset 4 of @word, which has 4 bytes
define amdgpu_kernel void @past_the_end(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(3) @word, i32 %id
  store i32 0, ptr addrspace(3) %at
  ret void
}

; expect poison-use: the address
define amdgpu_kernel void @inbounds(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %far = getelementptr inbounds i32, ptr addrspace(3) @word, i32 %id
  %back = sub i32 0, %id
  %at = getelementptr i32, ptr addrspace(3) %far, i32 %back
  store i32 0, ptr addrspace(3) %at
  ret void
}

; expect misaligned: only align 4
define amdgpu_kernel void @lucky_alignment(ptr addrspace(1) %out) {
entry:
  store i32 0, ptr addrspace(3) @word, align 8
  ret void
}

; expect write-to-constant: @table
define amdgpu_kernel void @constant(ptr addrspace(1) %out) {
entry:
  store i32 0, ptr addrspacecast (ptr addrspace(4) @table to ptr)
  ret void
}

; expect wrong-address-space: which is in LDS
define amdgpu_kernel void @wrong_aperture(ptr addrspace(1) %out) {
entry:
  %flat = addrspacecast ptr addrspace(3) @word to ptr
  %private = addrspacecast ptr %flat to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %private
  ret void
}

; expect use-after-lifetime: alloca %a
define amdgpu_kernel void @lifetime(ptr addrspace(1) %out) {
entry:
  %a = alloca i32, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %a)
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %a)
  store i32 0, ptr addrspace(5) %a
  ret void
}

; expect arg0 i32: -1
define amdgpu_kernel void @flat_null(ptr addrspace(1) %out) {
entry:
  %local = addrspacecast ptr null to ptr addrspace(3)
  store ptr addrspace(3) %local, ptr addrspace(1) %out
  ret void
}

;; dynamic_lds = 4
; expect arg0 i32: 1
define amdgpu_kernel void @dynamic_lds(ptr addrspace(1) %out) {
entry:
  store i32 1, ptr addrspace(3) @word
  store i32 2, ptr addrspace(3) @dynamic
  %v = load i32, ptr addrspace(3) @word
  store i32 %v, ptr addrspace(1) %out
  ret void
}

;; dynamic_lds = 4
; with overlap-dynamic-lds
; expect arg0 i32: 2
define amdgpu_kernel void @old_dynamic_lds(ptr addrspace(1) %out) {
entry:
  store i32 1, ptr addrspace(3) @word
  store i32 2, ptr addrspace(3) @dynamic
  %v = load i32, ptr addrspace(3) @word
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; with latitude
; expect arg0 i32: varies 0 4
define amdgpu_kernel void @addresses_vary_above_their_alignment(ptr addrspace(1) %out) {
entry:
  %a = ptrtoint ptr addrspace(3) @word to i32
  %low = and i32 %a, 3
  %end = add i32 %a, 4
  %size = sub i32 %end, %a
  %x = insertelement <3 x i32> poison, i32 %a, i32 0
  %y = insertelement <3 x i32> %x, i32 %low, i32 1
  %z = insertelement <3 x i32> %y, i32 %size, i32 2
  store <3 x i32> %z, ptr addrspace(1) %out
  ret void
}

;; grid = [100]
;; workgroup = [64]
; expect arg0 i16: 64 36
define amdgpu_kernel void @packet_and_hidden_arguments(ptr addrspace(1) %out) {
entry:
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %size.at = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 4
  %size = load i16, ptr addrspace(4) %size.at
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %rest.at = getelementptr inbounds i8, ptr addrspace(4) %hidden, i64 18
  %rest = load i16, ptr addrspace(4) %rest.at
  %x = insertelement <2 x i16> poison, i16 %size, i32 0
  %y = insertelement <2 x i16> %x, i16 %rest, i32 1
  store <2 x i16> %y, ptr addrspace(1) %out
  ret void
}

; expect denied-input: amdgpu-no-dispatch-ptr
define amdgpu_kernel void @denied(ptr addrspace(1) %out) "amdgpu-no-dispatch-ptr" {
entry:
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  ret void
}

; expect false-noalias: !noalias
define amdgpu_kernel void @alias_scopes(ptr addrspace(1) %out) {
entry:
  store i32 1, ptr addrspace(1) %out, !alias.scope !0
  %v = load i32, ptr addrspace(1) %out, !noalias !0
  ret void
}

; expect false-noclobber: the kernel wrote
define amdgpu_kernel void @noclobber(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  store i32 1, ptr addrspace(1) %slot
  %v = load i32, ptr addrspace(1) %slot, !amdgpu.noclobber !{}
  ret void
}

; with events
; expect events: 8
define amdgpu_kernel void @sinks(ptr addrspace(1) %out) {
entry:
  %v = load volatile i32, ptr addrspace(1) poison
  store volatile i32 %v, ptr addrspace(3) null
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
