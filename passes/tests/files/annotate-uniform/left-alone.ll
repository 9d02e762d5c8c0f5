; PASS: annotate-uniform
; UNCHANGED
; REMARK: @irreducible: left alone
; FAULT false-uniform: i32, ptr addrspace(1) %in, i32 %index => i32, ptr addrspace(1) %in, i32 %index, !amdgpu.uniform !{}

define i32 @per_lane_arguments(ptr addrspace(1) %in, i32 %index) {
  %at = getelementptr i32, ptr addrspace(1) %in, i32 %index
  %value = load i32, ptr addrspace(1) %at
  ret i32 %value
}

define amdgpu_kernel void @irreducible(ptr addrspace(1) %out, i1 %which) {
entry:
  br i1 %which, label %left, label %right
left:
  %again = phi i1 [ true, %entry ], [ false, %right ]
  br i1 %again, label %right, label %end
right:
  br label %left
end:
  store i32 1, ptr addrspace(1) %out
  ret void
}
