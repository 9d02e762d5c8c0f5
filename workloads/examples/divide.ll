; Divides signed bytes. The amdgpu-codegenprepare of LLVM 22 gets -128 / -1 wrong;
; divide-after.ll is its output.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @divide(ptr addrspace(1) %out, i8 %a, i8 %b) #0 {
  %a.32 = sext i8 %a to i32
  %b.32 = sext i8 %b to i32
  %quotient = sdiv i32 %a.32, %b.32
  store i32 %quotient, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
