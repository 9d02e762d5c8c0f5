target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1014100(ptr addrspace(1) %out, half %a2) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [20 x i8], ptr addrspace(1) %out, i32 %item
  %0 = bitcast i32 %item to <4 x i8>
  %1 = extractelement <4 x i8> %0, i32 0
  %2 = sext i8 %1 to i16
  %3 = bitcast i16 %2 to half
  %4 = fsub half %3, %a2
  store half %4, ptr addrspace(1) %results, align 2
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
