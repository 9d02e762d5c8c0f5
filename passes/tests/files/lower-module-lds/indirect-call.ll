; @k reaches @theirs only through a pointer, and must still have room for it.
; PASS: lower-module-lds
; HAS @k: "amdgpu-lds-size"="8"
; MISLEAD wrong-value: call void %callee() => call void @idle()

@mine = internal addrspace(3) global i32 poison
@theirs = internal addrspace(3) global i32 poison

define internal void @scribble() {
  store i32 13, ptr addrspace(3) @theirs
  ret void
}

define internal void @idle() {
  ret void
}

define internal void @run(ptr %callee) {
  call void %callee()
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(3) @mine
  call void @run(ptr @scribble)
  %one = load i32, ptr addrspace(3) @mine
  store i32 %one, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @other(ptr addrspace(1) %out) {
  call void @scribble()
  %thirteen = load i32, ptr addrspace(3) @theirs
  store i32 %thirteen, ptr addrspace(1) %out
  ret void
}
