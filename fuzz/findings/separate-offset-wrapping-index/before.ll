target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k20(ptr addrspace(1) %out, ptr addrspace(1) %entries, i8 %a3) #0 {
entry:
  %0 = add i8 %a3, 9
  %1 = sext i8 %0 to i64
  %2 = getelementptr inbounds i32, ptr addrspace(1) %entries, i64 %1
  %3 = load i32, ptr addrspace(1) %2, align 4
  store i32 %3, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
