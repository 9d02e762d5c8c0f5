target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k119678(ptr addrspace(1) %out, i1 %a7) #0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.y()
  %1 = call i64 @llvm.amdgcn.ballot.i64(i1 %a7)
  %2 = icmp eq i64 %1, 0
  %3 = zext i1 %2 to i32
  switch i32 %0, label %bb.1 [
    i32 1, label %bb.5
  ]

bb.1:
  br i1 false, label %bb.5, label %bb.5

bb.5:
  %4 = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %3, i32 0)
  %5 = select i1 %a7, i32 %4, i32 %3
  store i32 %5, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.y()

declare i64 @llvm.amdgcn.ballot.i64(i1)

declare i32 @llvm.amdgcn.wave.reduce.or.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx942" }
