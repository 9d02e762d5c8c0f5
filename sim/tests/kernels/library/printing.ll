; `printf` and `assert`. The text follows the C standard and the OpenCL C specification.
target triple = "amdgcn-amd-amdhsa"

declare i32 @printf(ptr addrspace(4), ...)
declare ptr addrspace(1) @__printf_alloc(i32)
declare void @__assert_fail(ptr addrspace(4), ptr addrspace(4), i32, ptr addrspace(4))
declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_fprintf_stdout_begin()
declare i64 @__ockl_fprintf_stderr_begin()
declare i64 @__ockl_printf_append_string_n(i64, ptr addrspace(4), i64, i32)
declare i64 @__ockl_fprintf_append_string_n(i64, ptr addrspace(4), i64, i32)
declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)
declare i64 @__ockl_fprintf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)

@mixed = addrspace(4) constant [30 x i8] c"%03d|%-4s|%.1v2hlf|%c|%d|%q%f\00"
@number = addrspace(4) constant [5 x i8] c"%hd;\00"
@word = addrspace(4) constant [3 x i8] c"ab\00"

; The format has a conversion that does not exist, and one that has no argument.
;; grid = [1]
;; workgroup = [1]
; only as IR: llc makes a record of it, whose format the IR does not list
; expect printed: "-07|ab  |0.5,-2.0|A|<undef>|%q%f"
; expect arg0 i32: 0
define amdgpu_kernel void @call(ptr %out) {
  %status = call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @mixed, i32 -7, ptr addrspace(4) @word, <2 x float> <float 0.5, float -2.0>, i32 65, i32 undef)
  store i32 %status, ptr %out
  ret void
}

; The `i64` is less aligned than it claims, and the string has no terminator, as LLVM leaves them.
;; grid = [1]
;; workgroup = [1]
; expect printed: "four: -1 7\n"
; expect arg0 i8: 0
define amdgpu_kernel void @record(ptr %out) {
  %record = call ptr addrspace(1) @__printf_alloc(i32 24)
  store <3 x i32> <i32 1, i32 1920298854, i32 -1>, ptr addrspace(1) %record, align 4
  %last = getelementptr i8, ptr addrspace(1) %record, i64 12
  store i64 7, ptr addrspace(1) %last, align 8
  %is_full = icmp eq ptr addrspace(1) %record, null
  store i1 %is_full, ptr %out
  ret void
}

; Each lane has a message of its own, and gets the length of its text.
; expect printed: "-2;-1;0;1;"
; expect arg0 i64: 3 3 2 2
define amdgpu_kernel void @hostcall(ptr %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %value = add i32 %id, 65534
  %wide = zext i32 %value to i64
  %begun = call i64 @__ockl_printf_begin(i64 0)
  %with_format = call i64 @__ockl_printf_append_string_n(i64 %begun, ptr addrspace(4) @number, i64 5, i32 0)
  %length = call i64 @__ockl_printf_append_args(i64 %with_format, i32 1, i64 %wide, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  %at = getelementptr i64, ptr %out, i32 %id
  store i64 %length, ptr %at
  ret void
}

; A message has its place in the output when it ends.
;; grid = [1]
;; workgroup = [1]
; expect printed: "ab12;"
; expect arg0 i64: 5
define amdgpu_kernel void @two_streams(ptr %out) {
  %error = call i64 @__ockl_fprintf_stderr_begin()
  %with_format = call i64 @__ockl_fprintf_append_string_n(i64 %error, ptr addrspace(4) @number, i64 5, i32 0)
  %plain = call i64 @__ockl_fprintf_stdout_begin()
  %first = call i64 @__ockl_fprintf_append_string_n(i64 %plain, ptr addrspace(4) @word, i64 3, i32 1)
  %second = call i64 @__ockl_fprintf_append_args(i64 %with_format, i32 1, i64 12, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  %length = add i64 %first, %second
  store i64 %length, ptr %out
  ret void
}

; expect trap: assertion `ab` failed at %hd;:12, in ab
define amdgpu_kernel void @assertion() {
  call void @__assert_fail(ptr addrspace(4) @word, ptr addrspace(4) @number, i32 12, ptr addrspace(4) @word)
  unreachable
}

!llvm.printf.fmts = !{!0}
!0 = !{!"1:3:8:4:8:%s\\72 %d %ld\\n"}
