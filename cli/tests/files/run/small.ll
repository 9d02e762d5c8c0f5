; Small kernels that read undef, print, assert, or call an unknown function.
%padded = type { i8, i32 }

@open = addrspace(1) global i32 undef
@pairs = addrspace(3) global [4 x %padded] undef

declare i32 @elsewhere(i32)
declare i32 @printf(ptr addrspace(4), ...)
declare void @__assert_fail(ptr addrspace(4), ptr addrspace(4), i32, ptr addrspace(4))
@line = addrspace(4) constant [4 x i8] c"%d\0A\00"
@odd = addrspace(4) constant [4 x i8] c"odd\00"
@wide = addrspace(4) constant [8 x i8] c"%4000d\0A\00"

define amdgpu_kernel void @literal(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %sum = phi i32 [ undef, %entry ], [ %more, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %end
end:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %more, ptr addrspace(1) %to
  ret void
}

; Of three reads of undef, only the second reaches the output.
define amdgpu_kernel void @second(ptr addrspace(1) %out) {
  %cell = alloca i32, addrspace(5)
  %first = load i32, ptr addrspace(5) %cell
  %second = load i32, ptr addrspace(5) %cell
  %third = load i32, ptr addrspace(5) %cell
  %both = or i32 %first, %third
  %none = and i32 %both, 0
  %sum = add i32 %none, %second
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @branches(ptr addrspace(1) %out) {
  %cell = alloca i32, addrspace(5)
  %flag = load i32, ptr addrspace(5) %cell
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %end, label %end
end:
  ret void
}

define amdgpu_kernel void @padding(ptr addrspace(1) %out) {
  store i8 1, ptr addrspace(3) @pairs
  store i32 2, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @pairs, i32 4)
  %whole = load i64, ptr addrspace(3) @pairs, align 4
  store i64 %whole, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @forgotten_field(ptr addrspace(1) %out) {
  store i8 1, ptr addrspace(3) @pairs
  call void @llvm.memcpy.p1.p3.i32(ptr addrspace(1) %out, ptr addrspace(3) @pairs, i32 8, i1 false)
  ret void
}

define amdgpu_kernel void @unspecified(ptr addrspace(1) %out) {
  %cell = alloca i32, addrspace(5)
  %given = load i32, ptr addrspace(1) @open
  store i32 %given, ptr addrspace(5) %cell
  %copy = load i32, ptr addrspace(5) %cell
  store i32 %copy, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @unknown(ptr addrspace(1) %out) {
  %result = call i32 @elsewhere(i32 1)
  store i32 %result, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @prints_group(ptr addrspace(1) %out) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @line, i32 %group)
  ret void
}

define amdgpu_kernel void @prints_much(ptr addrspace(1) %out) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @wide, i32 0)
  ret void
}

define amdgpu_kernel void @asserts_in_a_loop() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is_odd = trunc i32 %id to i1
  br label %loop
loop:
  %is_first = phi i1 [ true, %entry ], [ false, %meet ]
  br i1 %is_odd, label %fail, label %meet
meet:
  call void @llvm.amdgcn.s.barrier()
  br i1 %is_first, label %loop, label %end
fail:
  call void @__assert_fail(ptr addrspace(4) @odd, ptr addrspace(4) @odd, i32 1, ptr addrspace(4) @odd)
  unreachable
end:
  ret void
}
