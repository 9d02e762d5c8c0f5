; Before gfx9 a cast to a flat pointer reads its aperture from the hidden arguments.
; PASS: attributor
; LACKS @in_constant: "amdgpu-no-implicitarg-ptr"
; HAS @in_constant: "amdgpu-no-flat-scratch-init"
; HAS @from_private: "amdgpu-no-implicitarg-ptr"
; LACKS @from_private: "amdgpu-no-flat-scratch-init"

@cell = internal addrspace(3) global i32 poison

define amdgpu_kernel void @in_constant(ptr addrspace(1) %out) "target-cpu"="gfx803" {
  store i32 7, ptr addrspacecast (ptr addrspace(3) @cell to ptr)
  %seven = load i32, ptr addrspace(3) @cell
  store i32 %seven, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @from_private(ptr addrspace(1) %out) "target-cpu"="gfx900" {
  %own = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %own to ptr
  store i32 7, ptr %flat
  %seven = load i32, ptr addrspace(5) %own
  store i32 %seven, ptr addrspace(1) %out
  ret void
}
