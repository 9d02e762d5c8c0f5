; A hidden field is kept if its bytes are read, by whichever pointer.
; PASS: attributor
; LACKS @hostcall: "amdgpu-no-hostcall-ptr"
; HAS @hostcall: "amdgpu-no-heap-ptr"
; LACKS @any_field: "amdgpu-no-heap-ptr"
; LACKS @past_the_arguments: "amdgpu-no-implicitarg-ptr"
; HAS @within_the_arguments: "amdgpu-no-implicitarg-ptr"
; LACKS @preloaded: "amdgpu-no-implicitarg-ptr"
; FAULT denied-input: "amdgpu-no-heap-ptr" => "amdgpu-no-hostcall-ptr"

define amdgpu_kernel void @hostcall(ptr addrspace(1) %out) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 80
  %buffer = load i64, ptr addrspace(4) %field
  %is_set = icmp ne i64 %buffer, 0
  store i1 %is_set, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @any_field(ptr addrspace(1) %out, i1 %axis) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %index = zext i1 %axis to i64
  %field = getelementptr i32, ptr addrspace(4) %hidden, i64 %index
  %groups = load i32, ptr addrspace(4) %field
  store i32 %groups, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @past_the_arguments(ptr addrspace(1) %out) {
  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %field = getelementptr i8, ptr addrspace(4) %segment, i64 8
  %groups = load i32, ptr addrspace(4) %field
  store i32 %groups, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @within_the_arguments(ptr addrspace(1) %out, i32 %n) {
  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %field = getelementptr i8, ptr addrspace(4) %segment, i64 8
  %same = load i32, ptr addrspace(4) %field
  store i32 %same, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @preloaded(ptr addrspace(1) inreg %out, i32 inreg "amdgpu-hidden-argument" %groups) {
  store i32 %groups, ptr addrspace(1) %out
  ret void
}
