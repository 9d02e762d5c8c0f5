; PASS: sw-lower-lds
; UNCHANGED
; REMARK: @asks: left alone: it asks whether a flat pointer leads to LDS
; REMARK: @hands_over: left alone: an intrinsic or unknown code handles an LDS pointer
; REMARK: @fixed_address: left alone: the kernel makes an LDS pointer from an integer
; REMARK: @insists: left alone: a volatile access must stay in the memory that it names
; REMARK: @reads_its_argument: left alone: an LDS pointer is kept in memory that others can see
; MISLEAD wrong-value: @llvm.amdgcn.is.shared(ptr addrspacecast => @llvm.amdgcn.is.private(ptr addrspacecast

@pair = internal addrspace(3) global i64 poison

declare void @elsewhere(ptr addrspace(3))
declare i1 @llvm.amdgcn.is.shared(ptr)
declare i1 @llvm.amdgcn.is.private(ptr)

define amdgpu_kernel void @asks(ptr addrspace(1) %out) {
  %shared = call i1 @llvm.amdgcn.is.shared(ptr addrspacecast (ptr addrspace(3) @pair to ptr))
  store i1 %shared, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @hands_over() {
  call void @elsewhere(ptr addrspace(3) @pair)
  ret void
}

define amdgpu_kernel void @fixed_address() {
  store i64 0, ptr addrspace(3) @pair
  store i32 1, ptr addrspace(3) inttoptr (i32 4 to ptr addrspace(3))
  ret void
}

define amdgpu_kernel void @insists() {
  store volatile i64 0, ptr addrspace(3) @pair
  ret void
}

define amdgpu_kernel void @reads_its_argument(ptr addrspace(3) %region) {
  store i64 0, ptr addrspace(3) @pair
  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %same = load ptr addrspace(3), ptr addrspace(4) %segment
  store i32 1, ptr addrspace(3) %same
  ret void
}
