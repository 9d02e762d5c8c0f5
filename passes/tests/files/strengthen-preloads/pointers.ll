; With no arguments and no hidden ones, the kernarg segment is empty and its address is null.
; PASS: strengthen-preloads
; HAS: call noundef nonnull ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
; HAS: call noundef ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
; HAS: call noundef ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
; FAULT false-noundef: noundef ptr addrspace(4) @llvm.amdgcn.kernarg => noundef nonnull ptr addrspace(4) @llvm.amdgcn.kernarg
; FAULT false-noundef: noundef ptr addrspace(4) @llvm.amdgcn.implicitarg => noundef nonnull ptr addrspace(4) @llvm.amdgcn.implicitarg

@nulls = addrspace(1) global [3 x i1] zeroinitializer

define amdgpu_kernel void @k() "amdgpu-implicitarg-num-bytes"="0" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %a = icmp eq ptr addrspace(4) %packet, null
  %b = icmp eq ptr addrspace(4) %segment, null
  %c = icmp eq ptr addrspace(4) %hidden, null
  store i1 %a, ptr addrspace(1) @nulls
  store i1 %b, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @nulls, i64 1)
  store i1 %c, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @nulls, i64 2)
  ret void
}
