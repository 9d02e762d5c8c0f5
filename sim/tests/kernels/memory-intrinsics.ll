; The last two elements lie past the end.
; expect arg0 i32: 254 -1 -1 -1
define amdgpu_kernel void @masked_elements_are_not_read(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %end = getelementptr i32, ptr addrspace(1) %in, i32 254
  %v = call <4 x i32> @llvm.masked.load.v4i32.p1(ptr addrspace(1) align 8 %end, <4 x i1> <i1 1, i1 0, i1 0, i1 0>, <4 x i32> splat (i32 -1))
  store <4 x i32> %v, ptr addrspace(1) %out
  ret void
}

; expect out-of-bounds: offset 1024
define amdgpu_kernel void @chosen_elements_are_checked(ptr addrspace(1) %out) {
  %end = getelementptr i32, ptr addrspace(1) %out, i32 254
  call void @llvm.masked.store.v4i32.p1(<4 x i32> zeroinitializer, ptr addrspace(1) %end, i32 4, <4 x i1> <i1 1, i1 0, i1 1, i1 0>)
  ret void
}

; expect arg0 i32: 0 9 2 7
; expect arg1 i32: 20 40 2
; expect arg2 i32: -1 0 -1 1
define amdgpu_kernel void @scattered_and_packed(ptr addrspace(1) %out, ptr addrspace(1) %packed, ptr addrspace(1) %spread, ptr addrspace(1) %in) {
  %from = getelementptr i32, ptr addrspace(1) %in, <2 x i32> <i32 7, i32 9>
  %v = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> align 4 %from, <2 x i1> splat (i1 1), <2 x i32> poison)
  %to = getelementptr i32, ptr addrspace(1) %out, <2 x i32> <i32 3, i32 1>
  call void @llvm.masked.scatter.v2i32.v2p1(<2 x i32> %v, <2 x ptr addrspace(1)> align 4 %to, <2 x i1> splat (i1 1))
  call void @llvm.masked.compressstore.v4i32(<4 x i32> <i32 10, i32 20, i32 30, i32 40>, ptr addrspace(1) align 16 %packed, <4 x i1> <i1 0, i1 1, i1 0, i1 1>)
  %w = call <4 x i32> @llvm.masked.expandload.v4i32(ptr addrspace(1) %in, <4 x i1> <i1 0, i1 1, i1 0, i1 1>, <4 x i32> splat (i32 -1))
  store <4 x i32> %w, ptr addrspace(1) %spread
  ret void
}

; with latitude
; expect arg0 i32: 5
define amdgpu_kernel void @masking_within_the_alignment_is_exact(ptr addrspace(1) %out) {
  %slot = alloca [4 x i32], align 16, addrspace(5)
  store i32 5, ptr addrspace(5) %slot
  %inside = getelementptr i8, ptr addrspace(5) %slot, i32 13
  %start = call ptr addrspace(5) @llvm.ptrmask.p5.i32(ptr addrspace(5) %inside, i32 -16)
  %v = load i32, ptr addrspace(5) %start
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; Without the restore, 100 blocks would not fit.
; expect arg0 i32: 99
define amdgpu_kernel void @restoring_frees_the_stack(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  %block = alloca i32, i32 4096, addrspace(5)
  store i32 %i, ptr addrspace(5) %block
  %v = load i32, ptr addrspace(5) %block
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; expect use-after-lifetime: store
define amdgpu_kernel void @restoring_ends_allocas() {
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  %block = alloca i32, i32 4, addrspace(5)
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  store i32 0, ptr addrspace(5) %block
  ret void
}

; expect arg0 i32: 7
define amdgpu_kernel void @true_assumptions(ptr addrspace(1) %out, ptr addrspace(1) %other) {
  %next = getelementptr i8, ptr addrspace(1) %out, i32 4
  call void @llvm.assume(i1 true) [ "align"(ptr addrspace(1) %next, i64 16, i64 4), "nonnull"(ptr addrspace(1) %out), "separate_storage"(ptr addrspace(1) %out, ptr addrspace(1) %other) ]
  store i32 7, ptr addrspace(1) %out
  ret void
}

; expect false-assume: "align"
define amdgpu_kernel void @false_alignment(ptr addrspace(1) %out) {
  %next = getelementptr i8, ptr addrspace(1) %out, i32 4
  call void @llvm.assume(i1 true) [ "align"(ptr addrspace(1) %next, i64 16) ]
  ret void
}

; with latitude
; expect arg0 i64: varies
define amdgpu_kernel void @the_optimiser_decides_object_sizes(ptr addrspace(1) %out) {
  %size = call i64 @llvm.objectsize.i64.p1(ptr addrspace(1) %out, i1 false, i1 true, i1 false)
  store i64 %size, ptr addrspace(1) %out
  ret void
}

; expect arg0 i64: 15
define amdgpu_kernel void @exec_is_readable(ptr addrspace(1) %out) {
  %mask = call i64 @llvm.read_register.i64(metadata !0)
  store i64 %mask, ptr addrspace(1) %out
  ret void
}

!0 = !{!"exec"}
