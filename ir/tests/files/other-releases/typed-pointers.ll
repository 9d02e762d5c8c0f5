; prints: %list = type { ptr addrspace(1), ptr, ptr }
; prints: define void @f(ptr addrspace(5) byval(%list) %p, ptr sret(i32) %out, ptr addrspace(1) %q)
; prints: %1 = bitcast ptr addrspace(1) %q to ptr addrspace(1)
; prints: call void @callee(float 1.000000e+00)
; prints: @alias = alias i8, ptr @g
%list = type { %list addrspace(1)*, [2 x %holder]*, void (%list)* }
%holder = type { %list }

@g = global i32 0
@alias = alias i8, bitcast (i32* @g to i8*)

declare void @callee(i32)

define void @f(%list addrspace(5)* byval %p, i32* sret %out, i32addrspace(1)* %q) {
  %1 = bitcast i32 addrspace(1)* %q to <2 x i8*> addrspace(1)*
  br label %2
; <label>:2:
  call void bitcast (void (i32)* @callee to void (float)*)(float 1.0)
  ret void
}
