target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1001258(ptr addrspace(1) %out, i8 %a5, i32 %a6, i16 %a4) #0 {
entry:
  %0 = ashr i32 %a6, 8
  %1 = zext i8 %a5 to i16
  %2 = ashr i32 %0, 24
  %3 = trunc i32 %2 to i8
  %4 = zext i8 %3 to i32
  %5 = trunc i32 %4 to i16
  %6 = mul i16 %1, %5
  %7 = add i16 %6, %a4
  %8 = trunc i32 %0 to i8
  %9 = zext i8 %8 to i32
  %10 = trunc i32 %9 to i16
  %11 = mul i16 %1, %10
  %12 = add i16 %11, %7
  store i16 %12, ptr addrspace(1) %out, align 2
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
