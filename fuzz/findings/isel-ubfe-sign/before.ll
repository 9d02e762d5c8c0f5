target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k103117(ptr addrspace(1) %out, i16 %a2) #0 {
entry:
  %0 = sext i16 %a2 to i32
  %1 = call i32 @llvm.amdgcn.ubfe.i32(i32 %0, i32 0, i32 16)
  store i32 %1, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)

attributes #0 = { "target-cpu"="gfx90a" }
