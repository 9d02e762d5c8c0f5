; RUN: opt -mtriple=amdgcn-amd-amdhsa -S -passes=flatten-cfg < %s | FileCheck %s

; FIXME: This output is wrong. Update the checks with the fix.
; CHECK: %bits = lshr i32 %b, %a
; CHECK-NEXT: %set = icmp eq i32 %bits, 1
; CHECK-NEXT: %0 = and i1 %a3, %set
; CHECK-NEXT: br i1 %0, label %write, label %done
; CHECK: br label %done
; CHECK: ret void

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
