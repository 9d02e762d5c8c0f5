declare i32 @llvm.amdgcn.workitem.id.x()

; expect arg0 i32: 2147483646 2147483647 poison poison
define amdgpu_kernel void @overflow(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %v = add nsw i32 %id, 2147483646
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; expect arg0 i8: undef 0 0 0
define amdgpu_kernel void @undef_is_per_bit(ptr addrspace(1) %out) {
entry:
  %v = and i32 undef, 255
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; expect arg0 i32: 7 poison 7 poison
define amdgpu_kernel void @unused_arm(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %odd = trunc i32 %id to i1
  %v = select i1 %odd, i32 poison, i32 7
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; expect arg0 i32: 0 0 0 0
define amdgpu_kernel void @freeze_picks_one_value(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %f = freeze i32 poison
  %v = sub i32 %f, %f
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; with latitude
; expect arg0 i32: varies
define amdgpu_kernel void @freeze_varies(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %v = freeze i32 undef
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; expect arg0 i32: 5 poison
define amdgpu_kernel void @poison_is_per_element(ptr addrspace(1) %out) {
entry:
  %v = insertelement <2 x i32> poison, i32 5, i32 0
  store <2 x i32> %v, ptr addrspace(1) %out
  ret void
}

; expect arg0 i32: 10 11 12 poison
define amdgpu_kernel void @element_by_index(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %v = extractelement <3 x i32> <i32 10, i32 11, i32 12>, i32 %id
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; expect arg0 i32: undef
define amdgpu_kernel void @fresh_alloca(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %a = alloca i32, addrspace(5)
  %v = load i32, ptr addrspace(5) %a
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; expect false-noundef: the loaded value
define amdgpu_kernel void @noundef(ptr addrspace(1) %out) {
entry:
  %a = alloca i32, addrspace(5)
  %v = load i32, ptr addrspace(5) %a, !noundef !{}
  ret void
}

; expect arg0 i32: 0 1 poison poison
define amdgpu_kernel void @range(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %v = load i32, ptr addrspace(1) %slot, !range !{i32 0, i32 2}
  store i32 %v, ptr addrspace(1) %slot
  ret void
}

; expect bad-division: by zero
define amdgpu_kernel void @division(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v = udiv i32 1, %id
  ret void
}

; expect arg0 i64: -6 2 0 poison
define amdgpu_kernel void @wide_integers(ptr addrspace(1) %out) {
entry:
  %a = zext i64 -2 to i128
  %b = mul i128 %a, 3
  store i128 %b, ptr addrspace(1) %out
  %at = getelementptr i64, ptr addrspace(1) %out, i32 2
  %c = lshr i128 %b, 66
  %low = trunc i128 %c to i64
  %d = trunc nuw i128 %b to i64
  %v = insertelement <2 x i64> poison, i64 %low, i32 0
  %w = insertelement <2 x i64> %v, i64 %d, i32 1
  store <2 x i64> %w, ptr addrspace(1) %at
  ret void
}

; with latitude
; expect arg0 f32: 0.0 0.49999982..0.50000018
define amdgpu_kernel void @fpmath(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %x = uitofp i32 %id to float
  %v = fdiv float %x, 2.0, !fpmath !{float 2.5}
  store float %v, ptr addrspace(1) %slot
  ret void
}

; expect arg0 f32: 0.0 0.0
define amdgpu_kernel void @flushed_denormals(ptr addrspace(1) %out) "denormal-fp-math-f32"="preserve-sign" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  %x = bitcast i32 %id to float
  %v = fadd float %x, %x
  store float %v, ptr addrspace(1) %slot
  ret void
}
