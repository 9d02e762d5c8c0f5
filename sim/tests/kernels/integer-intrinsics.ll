; The values of these intrinsics are compared with lli elsewhere. These are the corners that it
; cannot show.

; expect arg0 i32: poison 32 poison 32
; expect arg1 i32: poison -2147483648
; expect arg2 i8: poison 127
define amdgpu_kernel void @poison_at_the_edges(ptr addrspace(1) %zeros, ptr addrspace(1) %abs, ptr addrspace(1) %shift) {
  %a = call i32 @llvm.ctlz.i32(i32 0, i1 true)
  %b = call i32 @llvm.ctlz.i32(i32 0, i1 false)
  %c = call i32 @llvm.cttz.i32(i32 0, i1 true)
  %d = call i32 @llvm.cttz.i32(i32 0, i1 false)
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %d, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %zeros
  %strict = call i32 @llvm.abs.i32(i32 -2147483648, i1 true)
  %wraps = call i32 @llvm.abs.i32(i32 -2147483648, i1 false)
  %w0 = insertelement <2 x i32> poison, i32 %strict, i32 0
  %w1 = insertelement <2 x i32> %w0, i32 %wraps, i32 1
  store <2 x i32> %w1, ptr addrspace(1) %abs
  %s = call <2 x i8> @llvm.sshl.sat.v2i8(<2 x i8> <i8 1, i8 1>, <2 x i8> <i8 8, i8 7>)
  store <2 x i8> %s, ptr addrspace(1) %shift
  ret void
}

; expect arg0 i8: 0 0 0 undef
; expect arg1 i32: 0
define amdgpu_kernel void @undef_goes_only_where_it_matters(ptr addrspace(1) %swapped, ptr addrspace(1) %least) {
  %low = and i32 undef, 255
  %a = call i32 @llvm.bswap.i32(i32 %low)
  store i32 %a, ptr addrspace(1) %swapped
  %b = call i32 @llvm.umin.i32(i32 undef, i32 0)
  store i32 %b, ptr addrspace(1) %least
  ret void
}

; expect arg0 i64: 0 0 127 0
; expect arg1 i8: 1
define amdgpu_kernel void @wide_integers(ptr addrspace(1) %out, ptr addrspace(1) %flag) {
  %pair = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 18446744073709551616, i128 18446744073709551616)
  %product = extractvalue { i128, i1 } %pair, 0
  %overflow = extractvalue { i128, i1 } %pair, 1
  %zeros = call i128 @llvm.ctlz.i128(i128 1, i1 true)
  %v0 = insertelement <2 x i128> poison, i128 %product, i32 0
  %v1 = insertelement <2 x i128> %v0, i128 %zeros, i32 1
  store <2 x i128> %v1, ptr addrspace(1) %out
  %byte = zext i1 %overflow to i8
  store i8 %byte, ptr addrspace(1) %flag
  ret void
}

; expect arg0 i32: 1 2 8 9
; expect arg1 i32: 4 5 6 7
; expect arg2 i32: 1 8 2 9
; expect arg3 i32: 10
define amdgpu_kernel void @vectors(ptr addrspace(1) %inserted, ptr addrspace(1) %spliced, ptr addrspace(1) %woven, ptr addrspace(1) %sum) {
  %a = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <2 x i32> <i32 8, i32 9>, i64 2)
  store <4 x i32> %a, ptr addrspace(1) %inserted
  %b = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 -1)
  store <4 x i32> %b, ptr addrspace(1) %spliced
  %c = call <4 x i32> @llvm.vector.interleave2.v4i32(<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 8, i32 9>)
  store <4 x i32> %c, ptr addrspace(1) %woven
  %d = call i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  store i32 %d, ptr addrspace(1) %sum
  ret void
}
