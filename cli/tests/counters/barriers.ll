; One wave goes round a loop 3 times. The entry has 2 instructions, each round 4, and the end 1.
; COUNT: barriers 3
; COUNT: wave_instructions 15
define amdgpu_kernel void @k(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %round = phi i32 [ 0, %0 ], [ %next, %loop ]
  call void @llvm.amdgcn.s.barrier()
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %end
end:
  ret void
}
