target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k44(ptr addrspace(1) %out, <2 x i32> %n.1, i32 %a4) #0 {
entry:
  switch i32 %a4, label %bb.5 [
    i32 0, label %bb.8
    i32 1, label %bb.9
  ]

bb.5:
  br label %bb.8

bb.8:
  %0 = extractelement <2 x i32> %n.1, i32 1
  br label %bb.9

bb.9:
  %1 = phi i32 [ %0, %bb.8 ], [ 0, %entry ]
  store i32 %1, ptr addrspace(1) %out, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
