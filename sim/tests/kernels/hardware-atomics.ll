; Atomic intrinsics, and the ids of clusters.
target triple = "amdgcn-amd-amdhsa"

@counter = addrspace(3) global i32 poison

declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)

; with races
; expect arg0 i32: 1
define amdgpu_kernel void @increment_wraps(ptr addrspace(1) %out) {
  %old = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %out, i32 2, i32 2, i32 0, i1 false)
  ret void
}

; expect arg0 i32: 10 14
define amdgpu_kernel void @append_counts_lanes(ptr addrspace(1) %out) {
  store i32 10, ptr addrspace(3) @counter
  %old = call i32 @llvm.amdgcn.ds.append.p3(ptr addrspace(3) @counter, i1 false)
  store i32 %old, ptr addrspace(1) %out
  %new = load i32, ptr addrspace(3) @counter
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %new, ptr addrspace(1) %second
  ret void
}

;; grid = [4]
;; workgroup = [1]
; with gfx1250
; expect arg0 i32: 0 1 16 17
define amdgpu_kernel void @clusters_of_two(ptr addrspace(1) %out) "amdgpu-cluster-dims"="2,1,1" {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %cluster = call i32 @llvm.amdgcn.cluster.id.x()
  %member = call i32 @llvm.amdgcn.cluster.workgroup.flat.id()
  %high = shl i32 %cluster, 4
  %both = or i32 %high, %member
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %group
  store i32 %both, ptr addrspace(1) %at
  ret void
}
