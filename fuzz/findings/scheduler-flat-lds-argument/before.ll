target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k100345(ptr %out, ptr addrspace(3) %dynamic) #0 {
entry:
  %0 = getelementptr i8, ptr addrspace(3) %dynamic, i32 3
  store i8 0, ptr addrspace(3) %0, align 1
  %1 = addrspacecast ptr addrspace(3) %dynamic to ptr
  %2 = getelementptr [4 x i8], ptr %1, i32 0, i32 3
  %3 = load i8, ptr %2, align 1
  store i8 %3, ptr %out, align 1
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
