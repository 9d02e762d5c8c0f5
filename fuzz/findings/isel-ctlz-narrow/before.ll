target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1010534(ptr addrspace(1) %out, i8 %a2) #0 {
entry:
  %0 = call i8 @llvm.ctlz.i8(i8 %a2, i1 false)
  %1 = icmp eq i8 %a2, 0
  %2 = select i1 %1, i8 -1, i8 %0
  store i8 %2, ptr addrspace(1) %out, align 1
  ret void
}

declare i8 @llvm.ctlz.i8(i8, i1)

attributes #0 = { "target-cpu"="gfx942" }
