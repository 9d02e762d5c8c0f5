; A load of exactly an argument's bytes repeats its claims. A wider load must not.
; PASS: lower-kernel-arguments
; HAS: call nonnull align 16 dereferenceable(16) ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
; HAS: %out.load = load ptr addrspace(1), ptr addrspace(4) %kernarg.segment, align 16, !invariant.load !0, !noundef !0, !nonnull !0, !align
; HAS: %n.load = load i32, ptr addrspace(4) %1, align 8, !invariant.load !0, !range
; HAS: %3 = load i32, ptr addrspace(4) %2, align 4, !invariant.load !0$
; LACKS: memory(
; FAULT false-noundef: %2, align 4, !invariant.load !0 => %2, align 4, !invariant.load !0, !noundef !0

define amdgpu_kernel void @k(ptr addrspace(1) noundef nonnull align 4 %out, i32 range(i32 0, 100) %n, i8 noundef %small) memory(argmem: write) {
  %wide = zext i8 %small to i32
  %sum = add i32 %n, %wide
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
