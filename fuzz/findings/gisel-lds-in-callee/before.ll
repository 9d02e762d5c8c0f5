target triple = "amdgcn-amd-amdhsa"

@k1008124.lds3 = internal addrspace(3) global [64 x [1 x i32]] poison, align 4

define amdgpu_kernel void @k1008124() #0 {
entry:
  %0 = call float @k1008124.f2()
  ret void
}

define internal float @k1008124.f2() #0 {
entry:
  store [1 x i32] [i32 14], ptr addrspace(3) @k1008124.lds3, align 4
  ret float 0.000000e+00
}

attributes #0 = { "target-cpu"="gfx942" }
