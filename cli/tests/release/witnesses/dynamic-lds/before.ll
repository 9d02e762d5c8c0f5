; Reverses 128 words through dynamic LDS. Without the barrier, its two waves race.
target triple = "amdgcn-amd-amdhsa"

@row = external addrspace(3) global [0 x i32], align 4

define amdgpu_kernel void @reverse(ptr addrspace(1) %data) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr inbounds i32, ptr addrspace(1) %data, i32 %id
  %old = load i32, ptr addrspace(1) %at, align 4
  %mine = getelementptr inbounds i32, ptr addrspace(3) @row, i32 %id
  store i32 %old, ptr addrspace(3) %mine, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mirror = sub i32 127, %id
  %theirs = getelementptr inbounds i32, ptr addrspace(3) @row, i32 %mirror
  %new = load i32, ptr addrspace(3) %theirs, align 4
  store i32 %new, ptr addrspace(1) %at, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()

!0 = !{i32 128, i32 1, i32 1}
