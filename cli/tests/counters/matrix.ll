; One matrix multiplication is one instruction, whatever its size.
; COUNT: by_class/matrix 1
; COUNT: by_class/float 1
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %real = uitofp i32 %id to float
  %product = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %real, float 1.0, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  ret void
}
