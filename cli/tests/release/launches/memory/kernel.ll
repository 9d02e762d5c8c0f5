; Each work-item writes what it sees of the launch to its own row of %out.
@scale = external addrspace(1) global i32, align 4
@dynamic = external addrspace(3) global [0 x i32], align 4

define amdgpu_kernel void @other() {
  ret void
}

define amdgpu_kernel void @observe(ptr addrspace(1) %out, ptr addrspace(1) %counter, ptr addrspace(1) %table, ptr addrspace(1) %alias, ptr addrspace(1) %named, ptr addrspace(3) %lds, ptr addrspace(1) %patched, ptr addrspace(1) %halves, ptr addrspace(1) %brains, ptr addrspace(1) %doubles, ptr addrspace(1) %from.hex, ptr addrspace(1) %from.file) {
  %x = call i64 @_Z13get_global_idj(i32 0)
  %y = call i64 @_Z13get_global_idj(i32 1)
  %id = call i64 @_Z20get_global_linear_idv()
  %row = getelementptr inbounds [12 x i32], ptr addrspace(1) %out, i64 %id

  ; The ticket shows the order of groups and lanes.
  %ticket = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  %x.32 = trunc i64 %x to i32
  %y.32 = trunc i64 %y to i32
  %dimensions = call i32 @_Z12get_work_dimv()
  %wave.size = call i32 @llvm.amdgcn.wavefrontsize()
  %scale = load i32, ptr addrspace(1) @scale, align 4
  %first = load ptr addrspace(1), ptr addrspace(1) %table, align 8
  %via.first = load i32, ptr addrspace(1) %first, align 4
  %second.at = getelementptr inbounds i8, ptr addrspace(1) %table, i64 8
  %second = load ptr addrspace(1), ptr addrspace(1) %second.at, align 8
  %via.second = load i32, ptr addrspace(1) %second, align 4
  %via.alias = load i32, ptr addrspace(1) %alias, align 4
  %via.named = load i32, ptr addrspace(1) %named, align 4

  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %in.argument = getelementptr inbounds i32, ptr addrspace(3) %lds, i32 %lane
  %in.dynamic = getelementptr inbounds i32, ptr addrspace(3) @dynamic, i32 %lane
  store i32 %x.32, ptr addrspace(3) %in.argument, align 4
  store i32 %y.32, ptr addrspace(3) %in.dynamic, align 4
  %via.lds = load i32, ptr addrspace(3) %in.argument, align 4
  %via.dynamic = load i32, ptr addrspace(3) %in.dynamic, align 4

  %seen.0 = insertvalue [12 x i32] poison, i32 %ticket, 0
  %seen.1 = insertvalue [12 x i32] %seen.0, i32 %x.32, 1
  %seen.2 = insertvalue [12 x i32] %seen.1, i32 %y.32, 2
  %seen.3 = insertvalue [12 x i32] %seen.2, i32 %dimensions, 3
  %seen.4 = insertvalue [12 x i32] %seen.3, i32 %wave.size, 4
  %seen.5 = insertvalue [12 x i32] %seen.4, i32 %scale, 5
  %seen.6 = insertvalue [12 x i32] %seen.5, i32 %via.first, 6
  %seen.7 = insertvalue [12 x i32] %seen.6, i32 %via.second, 7
  %seen.8 = insertvalue [12 x i32] %seen.7, i32 %via.alias, 8
  %seen.9 = insertvalue [12 x i32] %seen.8, i32 %via.named, 9
  %seen.10 = insertvalue [12 x i32] %seen.9, i32 %via.lds, 10
  %seen.11 = insertvalue [12 x i32] %seen.10, i32 %via.dynamic, 11
  store [12 x i32] %seen.11, ptr addrspace(1) %row, align 4
  ret void
}

declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z20get_global_linear_idv()
declare i32 @_Z12get_work_dimv()
declare i32 @llvm.amdgcn.wavefrontsize()
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
