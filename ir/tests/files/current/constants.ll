; prints: i128 -170141183460469231731687303715884105728
; prints: float 0x7FF4000020000000
; prints: getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @ints, i64 8)
@ints = global { i1, i8, i64, i64, i128, i129, i32, i16 } { i1 true, i8 255, i64 18446744073709551615, i64 -9223372036854775808, i128 170141183460469231731687303715884105728, i129 -2, i32 u0xFF, i16 s0x0006 }
@floats = global [7 x float] [float 1.5, float -0.0, float 0x3FB99999A0000000, float 0x7FF4000020000000, float 0xFFF0000000000000, float 0x36A0000000000000, float zeroinitializer]
@doubles = global [4 x double] [double 1.0e-3, double 0.1234567890123, double 0x1, double 1.0e+300]
@halves = global { half, half, half, half, bfloat, bfloat } { half 0xH7E01, half 0.5, half 0x3E70000000000000, half 65504.0, bfloat 0xR3F80, bfloat -2.0 }
@wide = global { fp128, x86_fp80, ppc_fp128 } { fp128 0xL00000000000000013FFF000000000000, x86_fp80 0xK3FFF8000000000000001, ppc_fp128 0xM3FF00000000000000000000000000000 }
@vectors = global { <4 x i8>, <2 x ptr>, <2 x float>, <2 x i1> } { <4 x i8> splat (i8 7), <2 x ptr> <ptr @ints, ptr null>, <2 x float> <float undef, float poison>, <2 x i1> <i1 1, i1 0> }
@empty = global <{ {}, [0 x i32], <{}> }> <{ {} {}, [0 x i32] zeroinitializer, <{}> <{}> }>
@ranged = global ptr getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @ints, i64 8)
@plain = global ptr getelementptr inbounds nuw (i8, ptr @ints, i64 8)
@difference = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @ints to i64), i64 ptrtoaddr (ptr @floats to i64)) to i32)
@cast = global ptr addrspace(1) addrspacecast (ptr inttoptr (i64 xor (i64 ptrtoint (ptr @ints to i64), i64 1) to ptr) to ptr addrspace(1))
@element = global i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (ptr @ints to i64) to <2 x i32>), i32 1)
