; A range that a launch can break gives poison, which noundef would make undefined behaviour.
; PASS: strengthen-preloads
; UNCHANGED
; REMARK: %tid already claims more than is known
; FAULT false-noundef: call i32 => call noundef i32

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x(), !range !0
  store i32 1, ptr addrspace(1) %out
  ret void
}

!0 = !{i32 0, i32 2}
