; Loads straight into LDS, as AMDGPUUsage and LLVM's IntrinsicsAMDGPU.td have them: a lane's dword
; lands at 4 times its number behind the LDS pointer, and the instruction's own offset moves both
; sides. The lanes read every second dword.
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [6 x i32] poison

; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: undef 11 13 15 17 undef
define amdgpu_kernel void @global_load_lds(ptr addrspace(1) %in, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 4, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.memcpy.p0.p3.i32(ptr %out, ptr addrspace(3) @tile, i32 24, i1 false)
  ret void
}

; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: undef 11 13 15 17 undef
define amdgpu_kernel void @load_to_lds(ptr addrspace(1) %in, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %lane
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %from, ptr addrspace(3) @tile, i32 4, i32 4, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.memcpy.p0.p3.i32(ptr %out, ptr addrspace(3) @tile, i32 24, i1 false)
  ret void
}

; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: undef 15 17 19 21 undef
define amdgpu_kernel void @raw_buffer_load_lds(ptr addrspace(1) %in, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 64, i32 u0x27000)
  %bits = ptrtoint ptr addrspace(8) %buffer to i128
  %words = bitcast i128 %bits to <4 x i32>
  %offset = shl i32 %lane, 3
  call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> %words, ptr addrspace(3) @tile, i32 4, i32 %offset, i32 16, i32 4, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.memcpy.p0.p3.i32(ptr %out, ptr addrspace(3) @tile, i32 24, i1 false)
  ret void
}

; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: undef 15 17 19 21 undef
define amdgpu_kernel void @raw_ptr_buffer_load_lds(ptr addrspace(1) %in, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 64, i32 u0x27000)
  %offset = shl i32 %lane, 3
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %buffer, ptr addrspace(3) @tile, i32 4, i32 %offset, i32 16, i32 4, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.memcpy.p0.p3.i32(ptr %out, ptr addrspace(3) @tile, i32 24, i1 false)
  ret void
}

; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: undef 15 17 19 21 undef
define amdgpu_kernel void @struct_buffer_load_lds(ptr addrspace(1) %in, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 8, i64 8, i32 u0x27000)
  %bits = ptrtoint ptr addrspace(8) %buffer to i128
  %words = bitcast i128 %bits to <4 x i32>
  call void @llvm.amdgcn.struct.buffer.load.lds(<4 x i32> %words, ptr addrspace(3) @tile, i32 4, i32 %lane, i32 0, i32 16, i32 4, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.memcpy.p0.p3.i32(ptr %out, ptr addrspace(3) @tile, i32 24, i1 false)
  ret void
}

; given %in i32: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
; expect %out i32: undef 15 17 19 21 undef
define amdgpu_kernel void @struct_ptr_buffer_load_lds(ptr addrspace(1) %in, ptr %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 8, i64 8, i32 u0x27000)
  call void @llvm.amdgcn.struct.ptr.buffer.load.lds(ptr addrspace(8) %buffer, ptr addrspace(3) @tile, i32 4, i32 %lane, i32 0, i32 16, i32 4, i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.memcpy.p0.p3.i32(ptr %out, ptr addrspace(3) @tile, i32 24, i1 false)
  ret void
}
