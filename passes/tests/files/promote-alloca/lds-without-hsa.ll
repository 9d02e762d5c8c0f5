; PASS: promote-alloca<no-vector>
; HAS: @llvm.r600.read.local.size.x()
; LACKS: dispatch.ptr

target triple = "amdgcn--"

define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,64" {
  %cell = alloca i32, addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %tid, ptr addrspace(5) %cell
  %value = load i32, ptr addrspace(5) %cell
  store i32 %value, ptr addrspace(1) %slot
  ret void
}
