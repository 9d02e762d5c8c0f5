define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %count = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %count, 1
  br label %loop
}
