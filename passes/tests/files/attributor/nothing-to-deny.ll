; PASS: attributor
; UNCHANGED

declare void @elsewhere()

define amdgpu_kernel void @k() {
  call void @elsewhere()
  ret void
}
