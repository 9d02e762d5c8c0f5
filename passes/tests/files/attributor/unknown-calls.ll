; Code that the pass cannot see may use any input.
; PASS: attributor
; REMARK: @external: keeps every input: it calls a function of another module
; REMARK: @indirect: keeps every input: it calls through a pointer
; REMARK: @replaceable: keeps every input: the linker may replace it
; LACKS @external: amdgpu-no-
; LACKS @indirect: amdgpu-no-
; LACKS @above: amdgpu-no-
; MISLEAD denied-input: call i32 %callee() => call i32 @zero()

declare void @elsewhere()

define internal i32 @row() {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret i32 %y
}

define internal i32 @zero() {
  ret i32 0
}

define weak i32 @replaceable() {
  ret i32 1
}

define amdgpu_kernel void @external() {
  call void @elsewhere()
  ret void
}

define amdgpu_kernel void @indirect(ptr addrspace(1) %out, i1 %which) {
  %callee = select i1 %which, ptr @row, ptr @zero
  %value = call i32 %callee()
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @above(ptr addrspace(1) %out) {
  %value = call i32 @replaceable()
  store i32 %value, ptr addrspace(1) %out
  ret void
}
