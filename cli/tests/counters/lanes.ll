; 4 instructions run with 64 lanes and 4 with 16: 320 of 512.
; COUNT: wave_instructions 8
; COUNT: lane_utilisation 0.625
; COUNT: global_transactions 1
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is.low = icmp ult i32 %id, 16
  br i1 %is.low, label %then, label %end
then:
  %twice = shl i32 %id, 1
  %at = getelementptr i32, ptr addrspace(1) %buffer, i32 %id
  store i32 %twice, ptr addrspace(1) %at
  br label %end
end:
  ret void
}
