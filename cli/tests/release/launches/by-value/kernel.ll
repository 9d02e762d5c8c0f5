; Copies its arguments to %out. One store is misaligned and one goes to null, as the launch allows.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @copy(ptr addrspace(1) %out, i1 %flag, i64 %large, float %real, <2 x i16> %vector, { i32, [2 x float] } %nested, ptr addrspace(4) byref([2 x i32]) %referred, { i32, ptr addrspace(1) } %holder, ptr addrspace(1) %nothing, i128 %wide, { ptr addrspace(1), i32 } %raw) {
  %flag.32 = zext i1 %flag to i32
  %array = load [2 x i32], ptr addrspace(4) %referred, align 4
  %held = extractvalue { i32, ptr addrspace(1) } %holder, 1
  %via.holder = load i32, ptr addrspace(1) %held, align 4
  %is.null = icmp eq ptr addrspace(1) %nothing, null
  %is.null.32 = zext i1 %is.null to i32
  %raw.pointer = extractvalue { ptr addrspace(1), i32 } %raw, 0
  %via.raw = load i32, ptr addrspace(1) %raw.pointer, align 4
  %raw.number = extractvalue { ptr addrspace(1), i32 } %raw, 1

  %at.0 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 0
  store i32 %flag.32, ptr addrspace(1) %at.0, align 4
  %at.4 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 4
  store i64 %large, ptr addrspace(1) %at.4, align 4
  %at.12 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 12
  store float %real, ptr addrspace(1) %at.12, align 4
  %at.16 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 16
  store <2 x i16> %vector, ptr addrspace(1) %at.16, align 4
  %at.20 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 20
  store { i32, [2 x float] } %nested, ptr addrspace(1) %at.20, align 4
  %at.32 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 32
  store [2 x i32] %array, ptr addrspace(1) %at.32, align 4
  %at.40 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 40
  store i32 %via.holder, ptr addrspace(1) %at.40, align 4
  %at.44 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 44
  store i32 %is.null.32, ptr addrspace(1) %at.44, align 4
  %at.48 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 48
  store i128 %wide, ptr addrspace(1) %at.48, align 4
  %at.64 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 64
  store i32 %via.raw, ptr addrspace(1) %at.64, align 4
  %at.68 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 68
  store i32 %raw.number, ptr addrspace(1) %at.68, align 4
  %at.73 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 73
  store i32 7, ptr addrspace(1) %at.73, align 4
  store i32 7, ptr addrspace(1) null, align 4
  ret void
}
