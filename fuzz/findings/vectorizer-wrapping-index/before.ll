target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k8(ptr addrspace(1) %out, ptr addrspace(4) %entries, i8 %a5) #0 {
entry:
  %0 = add i8 %a5, 1
  %1 = zext i8 %0 to i64
  %2 = getelementptr i32, ptr addrspace(4) %entries, i64 %1
  %3 = load i32, ptr addrspace(4) %2, align 4
  %4 = add nuw i8 %a5, 0
  %5 = zext i8 %4 to i64
  %6 = getelementptr i32, ptr addrspace(4) %entries, i64 %5
  %7 = load i32, ptr addrspace(4) %6, align 4
  %8 = add i32 %3, %7
  store i32 %8, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
