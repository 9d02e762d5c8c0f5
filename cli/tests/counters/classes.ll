; The class of each instruction stands beside it.
; COUNT: by_class/integer 2
; COUNT: by_class/float 3
; COUNT: by_class/memory 1
; COUNT: by_class/cross_lane 1
; COUNT: by_class/control 2
; COUNT: wave_instructions 9
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x() ; integer
  call void @llvm.assume(i1 true) ; none
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id) ; cross-lane
  %real = uitofp i32 %first to float ; float
  %sum = fadd float %real, 1.0 ; float
  %size = call float @llvm.fabs.f32(float %sum) ; float
  %at = getelementptr float, ptr addrspace(1) %buffer, i32 %id ; integer
  fence syncscope("workgroup") release ; control
  store float %size, ptr addrspace(1) %at ; memory
  ret void ; control
}
