; Kernels that the runner of `../kernels` must refuse, each for the reason that it states.
target triple = "amdgcn-amd-amdhsa"

; fails: it expects nothing
define amdgpu_kernel void @no_expectation() {
  ret void
}

;; args = [{ buffer = "i32", file = "missing.bin" }]
; expect arg0 i32: 0
; fails: missing.bin
define amdgpu_kernel void @missing_file(ptr %out) {
  ret void
}

; expect arg0 i32:
; fails: lists no value
define amdgpu_kernel void @no_values(ptr %out) {
  ret void
}

; expect arg0 i32: 0 1 3
; fails: is 0 1 2, not 0 1 3
define amdgpu_kernel void @wrong_value(ptr %out) {
  ret void
}

; expect arg0 f32: -0.0
; fails: is 0.0, not -0.0
define amdgpu_kernel void @wrong_zero(ptr %out) {
  ret void
}

; expect arg0 i32: 0
; fails: is poison, not 0
define amdgpu_kernel void @poison_for_a_value(ptr %out) {
  store i32 poison, ptr %out
  ret void
}

; These digits start the digest of four zero bytes, but they are too few.
; expect arg0[..4] sha256: df3f6198
; fails: is df3f619804a92fdb, not
define amdgpu_kernel void @short_digest(ptr %out) {
  ret void
}

; expect %first i32: 1
; fails: its header names {"first"}
define amdgpu_kernel void @unchecked_result(ptr %first, ptr %second) {
  store i32 1, ptr %first
  store i32 2, ptr %second
  ret void
}

; expect arg0 i32: 0
; fails: unexpected unreachable
define amdgpu_kernel void @unexpected_fault(ptr %out) {
  unreachable
}

; expect trap: unreachable
; fails: unexpected unreachable
define amdgpu_kernel void @fault_of_another_kind() {
  unreachable
}

; expect trap:
; fails: expected trap
define amdgpu_kernel void @no_fault() {
  ret void
}
