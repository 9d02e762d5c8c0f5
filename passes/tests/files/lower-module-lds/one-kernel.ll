; PASS: lower-module-lds
; HAS: @llvm.amdgcn.kernel.k.lds = internal addrspace(3) global <{ [64 x i32], i8 }> poison, align 4, !absolute_symbol
; HAS @k: "amdgpu-lds-size"="260"
; HAS @k: ptr addrspace(3) @dynamic
; LACKS: @tile
; LACKS: @llvm.used
; LACKS: offset.table
; FAULT wrong-value: @llvm.amdgcn.kernel.k.lds, i32 256 => @llvm.amdgcn.kernel.k.lds, i32 252

@flag = internal addrspace(3) global i8 poison
@tile = internal addrspace(3) global [64 x i32] poison
@dynamic = external addrspace(3) global [0 x i32]
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @tile to ptr)], section "llvm.metadata"

define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %tid
  store i32 %tid, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i8 9, ptr addrspace(3) @flag
  store i32 5, ptr addrspace(3) @dynamic
  %kept = load i32, ptr addrspace(3) %mine
  %five = load i32, ptr addrspace(3) @dynamic
  %sum = add i32 %kept, %five
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-max-num-workgroups"="1,1,1" "uniform-work-group-size"="true" }

!0 = !{i32 64, i32 1, i32 1}
