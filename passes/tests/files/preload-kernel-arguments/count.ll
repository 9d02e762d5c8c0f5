; Hidden arguments follow only if every explicit one is preloaded.
; PASS: preload-kernel-arguments<count=1>
; HAS: @k(ptr addrspace(1) inreg %out, i32 %n)
; REMARK: preloading stops at %n: the count is reached

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %groups = load i32, ptr addrspace(4) %hidden
  %sum = add i32 %groups, %n
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
