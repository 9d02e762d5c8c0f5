; Each work-item of a 3-D group gets a slice as aligned as the alloca. The new calls need inputs
; that the kernel had denied.
; PASS: promote-alloca<no-vector>
; HAS: @k.table = internal addrspace(3) global [64 x [16 x i8]] poison, align 16
; HAS: @llvm.amdgcn.dispatch.ptr()
; LACKS @k: amdgpu-no-
; FAULT denied-input: "amdgpu-flat-work-group-size" => "amdgpu-no-workitem-id-y" "amdgpu-flat-work-group-size"
; FAULT misaligned: [16 x i8] => [12 x i8]
; FAULT race: i32 0, i32 %linear.id => i32 0, i32 0

define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-workitem-id-y" "amdgpu-no-dispatch-ptr" {
  %table = alloca [3 x i32], align 16, addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %tid, ptr addrspace(5) %table, align 16
  %value = load i32, ptr addrspace(5) %table, align 16
  store i32 %value, ptr addrspace(1) %slot
  ret void
}
