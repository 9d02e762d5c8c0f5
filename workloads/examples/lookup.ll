; Each work-item fills a private table and reads one entry back, at an index that comes from memory.
; The index keeps the table out of registers, so it costs scratch until promote-alloca moves it.
target triple = "amdgcn-amd-amdhsa"

%Table = type { float, [4 x i32] }

define amdgpu_kernel void @lookup(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %keys) #0 {
entry:
  %table = alloca %Table, align 4, addrspace(5)
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.at = getelementptr inbounds i8, ptr addrspace(4) %hidden, i64 12
  %size.16 = load i16, ptr addrspace(4) %size.at, align 4
  %size = zext i16 %size.16 to i32
  %first = mul i32 %group, %size
  %id = add i32 %first, %item
  %key.at = getelementptr inbounds i32, ptr addrspace(1) %keys, i32 %id
  %key = load i32, ptr addrspace(1) %key.at, align 4
  br label %fill

fill:
  %i = phi i32 [ 0, %entry ], [ %next, %fill ]
  %value = mul i32 %key, %i
  %slot = getelementptr inbounds %Table, ptr addrspace(5) %table, i32 0, i32 1, i32 %i
  store i32 %value, ptr addrspace(5) %slot, align 4
  %next = add nuw i32 %i, 1
  %is.full = icmp eq i32 %next, 4
  br i1 %is.full, label %read, label %fill

read:
  %index = and i32 %key, 3
  %chosen = getelementptr inbounds %Table, ptr addrspace(5) %table, i32 0, i32 1, i32 %index
  %result = load i32, ptr addrspace(5) %chosen, align 4
  %out.at = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %out.at, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()

attributes #0 = { "target-cpu"="gfx942" "amdgpu-flat-work-group-size"="1,256" }
