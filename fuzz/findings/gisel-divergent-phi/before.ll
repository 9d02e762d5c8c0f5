target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k1000383(ptr addrspace(1) %out, i32 %n) #0 {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %results = getelementptr [16 x i8], ptr addrspace(1) %out, i32 %item
  %0 = icmp uge i32 %n, %item
  br i1 %0, label %bb.2, label %bb.3

bb.2:
  br label %bb.3

bb.3:
  %1 = phi i32 [ 0, %bb.2 ], [ 1, %entry ]
  store i32 %1, ptr addrspace(1) %results, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
