; Typed pointers, no triple and no data layout: every version from 13 on reads this.

@tile = internal addrspace(3) global [64 x i32] undef, align 4
declare i32 @llvm.amdgcn.workitem.id.x()
define amdgpu_kernel void @k(i32 addrspace(1)* %out, i32 addrspace(1)* %in, i32 %n) {
entry:
  %table = alloca [4 x i32], align 4, addrspace(5)
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr inbounds [4 x i32], [4 x i32] addrspace(5)* %table, i32 0, i32 %n
  store i32 %tid, i32 addrspace(5)* %cell
  %at = getelementptr i32, i32 addrspace(1)* %in, i32 %n
  %given = load i32, i32 addrspace(1)* %at
  %low = icmp ult i32 %tid, 7
  br i1 %low, label %left, label %right
left:
  %mine = getelementptr [64 x i32], [64 x i32] addrspace(3)* @tile, i32 0, i32 %tid
  store volatile i32 %given, i32 addrspace(3)* %mine
  br label %end
right:
  %first = getelementptr inbounds [4 x i32], [4 x i32] addrspace(5)* %table, i32 0, i32 0
  %value = load i32, i32 addrspace(5)* %first
  store i32 %value, i32 addrspace(1)* %out
  br label %end
end:
  ret void
}
