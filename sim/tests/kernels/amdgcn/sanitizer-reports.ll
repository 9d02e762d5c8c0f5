; The reports of AddressSanitizer's runtime. Each ends the run, and is given the address of the bad
; access.
target triple = "amdgcn-amd-amdhsa"

declare i64 @__asan_malloc_impl(i64, i64)
declare void @__asan_report_load1(i64)
declare void @__asan_report_load2(i64)
declare void @__asan_report_load4(i64)
declare void @__asan_report_load8(i64)
declare void @__asan_report_load16(i64)
declare void @__asan_report_load_n(i64, i64)
declare void @__asan_report_store1(i64)
declare void @__asan_report_store2(i64)
declare void @__asan_report_store4(i64)
declare void @__asan_report_store8(i64)
declare void @__asan_report_store16(i64)
declare void @__asan_report_store_n(i64, i64)

; expect sanitizer-report: report_load1 is called for offset 16
define amdgpu_kernel void @load1() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_load1(i64 %end)
  ret void
}

; expect sanitizer-report: report_load2 is called for offset 16
define amdgpu_kernel void @load2() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_load2(i64 %end)
  ret void
}

; expect sanitizer-report: report_load4 is called for offset 16
define amdgpu_kernel void @load4() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_load4(i64 %end)
  ret void
}

; expect sanitizer-report: report_load8 is called for offset 16
define amdgpu_kernel void @load8() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_load8(i64 %end)
  ret void
}

; expect sanitizer-report: report_load16 is called for offset 16
define amdgpu_kernel void @load16() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_load16(i64 %end)
  ret void
}

; expect sanitizer-report: report_load_n is called for offset 16
define amdgpu_kernel void @load_n() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_load_n(i64 %end, i64 3)
  ret void
}

; expect sanitizer-report: report_store1 is called for offset 16
define amdgpu_kernel void @store1() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_store1(i64 %end)
  ret void
}

; expect sanitizer-report: report_store2 is called for offset 16
define amdgpu_kernel void @store2() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_store2(i64 %end)
  ret void
}

; expect sanitizer-report: report_store4 is called for offset 16
define amdgpu_kernel void @store4() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_store4(i64 %end)
  ret void
}

; expect sanitizer-report: report_store8 is called for offset 16
define amdgpu_kernel void @store8() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_store8(i64 %end)
  ret void
}

; expect sanitizer-report: report_store16 is called for offset 16
define amdgpu_kernel void @store16() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_store16(i64 %end)
  ret void
}

; expect sanitizer-report: report_store_n is called for offset 16
define amdgpu_kernel void @store_n() {
  %block = call i64 @__asan_malloc_impl(i64 16, i64 0)
  %end = add i64 %block, 16
  call void @__asan_report_store_n(i64 %end, i64 3)
  ret void
}
