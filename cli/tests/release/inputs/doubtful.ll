; One kernel that cannot be run, and one whose store is never aligned as it claims.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @unknown(ptr addrspace(1) %out) {
  %value = call i32 @llvm.amdgcn.no.such.intrinsic()
  %sum = add i32 %value, 1
  store i32 %sum, ptr addrspace(1) %out, align 4
  ret void
}

define amdgpu_kernel void @misaligned(ptr addrspace(1) align 4 %out, i32 %value) {
  %sum = add i32 %value, 1
  %odd = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i32 %sum, ptr addrspace(1) %odd, align 4
  ret void
}

declare i32 @llvm.amdgcn.no.such.intrinsic()
