target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1088(ptr addrspace(1) %out, i16 %a3) #0 {
entry:
  %0 = bitcast i16 %a3 to half
  %1 = call half @llvm.maximumnum.f16(half 0xH7BFF, half %0)
  %2 = call half @llvm.maximumnum.f16(half %1, half 0xH0000)
  store half %2, ptr addrspace(1) %out, align 2
  ret void
}

declare half @llvm.maximumnum.f16(half, half)

attributes #0 = { "target-cpu"="gfx942" }
