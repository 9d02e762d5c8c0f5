; prints: call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 8 %p, ptr addrspace(1) align 8 %p, i64 4, i1 false)
; prints: declare void @llvm.memcpy.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
; prints: %a = call ptr @llvm.launder.invariant.group.p0(ptr null)
; prints: %b = call ptr @llvm.launder.invariant.group.p0(ptr null)
; prints: %c = call float @llvm.amdgcn.interp.p1(
; prints: call void @llvm.dbg.value(metadata ptr %a, metadata !0, metadata !DIExpression())
%struct.S = type { i8 }

define void @f(i8 addrspace(1)* %p) {
  call void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)* %p, i8 addrspace(1)* %p, i64 4, i32 8, i1 false)
  %a = call i8* @llvm.launder.invariant.group.p0i8(i8* null)
  %b = call %struct.S* @llvm.launder.invariant.group.p0s_struct.Ss(%struct.S* null)
  %c = call float @llvm.amdgcn.interp.p1(float 0.0, i32 0, i32 0, i32 0)
  call void @llvm.dbg.value(metadata i8* %a, metadata !0, metadata !DIExpression())
  ret void
}

declare void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)*, i8 addrspace(1)*, i64, i32, i1)
declare i8* @llvm.launder.invariant.group.p0i8(i8*)
declare %struct.S* @llvm.launder.invariant.group.p0s_struct.Ss(%struct.S*)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!0 = !{}
