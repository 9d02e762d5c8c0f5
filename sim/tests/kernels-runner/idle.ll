; Kernels that pass, but whose calls must not count as tests of a function.
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.ctpop.i32(i32)

; expect arg0 i32: 0
define amdgpu_kernel void @only_declared(ptr %out) {
  ret void
}

; expect arg0 i32: 0
define amdgpu_kernel void @never_reached(ptr %out) {
  %first = load i32, ptr %out
  %is_zero = icmp eq i32 %first, 0
  br i1 %is_zero, label %end, label %count
count:
  %ones = call i32 @llvm.ctpop.i32(i32 7)
  store i32 %ones, ptr %out
  br label %end
end:
  ret void
}

; expect bad-division:
define amdgpu_kernel void @after_a_fault(ptr %out) {
  %zero = load i32, ptr %out
  %quotient = udiv i32 1, %zero
  call void @llvm.donothing()
  ret void
}

; expect arg0 i32: 0
define amdgpu_kernel void @result_is_not_used(ptr %out) {
  %ones = call i32 @llvm.ctpop.i32(i32 7)
  ret void
}

; with gfx942
; expect missing-feature:
define amdgpu_kernel void @processor_lacks_it() {
  call void @llvm.amdgcn.s.wait.loadcnt(i16 0)
  ret void
}
