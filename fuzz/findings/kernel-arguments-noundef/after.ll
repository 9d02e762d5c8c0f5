; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k4(ptr addrspace(1) %out, half noundef %arg) #0 {
entry:
  %k4.kernarg.segment = call nonnull align 16 dereferenceable(272) ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %out.kernarg.offset = getelementptr inbounds i8, ptr addrspace(4) %k4.kernarg.segment, i64 0
  %out.load = load ptr addrspace(1), ptr addrspace(4) %out.kernarg.offset, align 16, !invariant.load !0
  %arg.kernarg.offset.align.down = getelementptr inbounds i8, ptr addrspace(4) %k4.kernarg.segment, i64 8
  %0 = load i32, ptr addrspace(4) %arg.kernarg.offset.align.down, align 8, !invariant.load !0, !noundef !0
  %1 = trunc i32 %0 to i16
  %arg.load = bitcast i16 %1 to half
  store half %arg.load, ptr addrspace(1) %out.load, align 2
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr() #1

attributes #0 = { "target-cpu"="gfx90a" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{}
