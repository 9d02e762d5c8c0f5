; gfx942 has 8 free user SGPRs here. With its padding %third ends at byte 32, so %fourth is loaded.
; PASS: lower-kernel-arguments
; REMARK: %third stays an argument: it is preloaded
; LACKS: %third.load
; HAS: %fourth.load = load i32
; HAS: i64 32
; FAULT wrong-value: i64 32 => i64 16

define amdgpu_kernel void @k(i8 inreg %first, ptr addrspace(1) inreg %out, i32 inreg %second, i64 inreg %third, i32 inreg %fourth) {
  %wide = zext i32 %fourth to i64
  %sum = add i64 %third, %wide
  store i64 %sum, ptr addrspace(1) %out
  ret void
}
