target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) #0 {
  %r = call float @llvm.ldexp.f32.i32(float %x, i32 -130)
  store float %r, ptr addrspace(1) %out, align 4
  ret void
}
declare float @llvm.ldexp.f32.i32(float, i32)

attributes #0 = { "target-cpu"="gfx600" "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
