target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(i32 %a, i32 %b, i1 %a3) #0 {
entry:
  br i1 %a3, label %test, label %done

test:
  %bits = lshr i32 %b, %a
  %set = icmp eq i32 %bits, 1
  br i1 %set, label %write, label %done

write:
  br label %done

done:
  ret void
}

attributes #0 = { "target-cpu"="gfx600" }
