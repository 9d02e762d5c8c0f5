; PASS: lower-kernel-arguments
; REMARK: loads 10 arguments
; HAS: lshr i32 %4, 8
; HAS: %h.load = bitcast i16
; HAS: %odd.load = trunc i64
; HAS: %three.load = load <3 x i32>
; HAS: %pair.load = load { i8, i32 }
; FAULT volatile-mismatch: lshr i32 %4, 8 => lshr i32 %4, 16

define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %flag, i8 %byte, half %h, <4 x i1> %bits, i33 %odd, <3 x i32> %three,
    { i8, i32 } %pair, ptr addrspace(4) byref(i64) %whole, ptr addrspace(3) %region) {
  %field = extractvalue { i8, i32 } %pair, 1
  store i32 %field, ptr addrspace(3) %region
  %back = load i32, ptr addrspace(3) %region
  %big = load i64, ptr addrspace(4) %whole
  %mask = zext <4 x i1> %bits to <4 x i8>
  %long = zext i33 %odd to i64
  %chosen = select i1 %flag, i8 %byte, i8 0
  store volatile i8 %chosen, ptr addrspace(1) %out
  store volatile half %h, ptr addrspace(1) %out
  store volatile <4 x i8> %mask, ptr addrspace(1) %out
  store volatile i64 %long, ptr addrspace(1) %out
  store volatile <3 x i32> %three, ptr addrspace(1) %out
  store volatile i32 %back, ptr addrspace(1) %out
  store volatile i64 %big, ptr addrspace(1) %out
  ret void
}
