target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k2011399(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %0 = call i16 @llvm.amdgcn.update.dpp.i16(i16 0, i16 0, i32 341, i32 15, i32 15, i1 true)
  %1 = load i16, ptr addrspace(1) %in, align 4
  %2 = call i16 @llvm.smax.i16(i16 %1, i16 %0)
  store i16 %2, ptr addrspace(1) %out, align 2
  ret void
}

declare i16 @llvm.amdgcn.update.dpp.i16(i16, i16, i32, i32, i32, i1)

declare i16 @llvm.smax.i16(i16, i16)

attributes #0 = { "target-cpu"="gfx1100" "target-features"="-real-true16" }
