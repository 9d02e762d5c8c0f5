target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 {
  %r = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 5, i32 0)
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx600" }
