; prints: float 0x3FF7154760000000, float 0x3FB99999A0000000, float 0xFFF0000000000000, float 0x7FF8000000000000
; prints: float 0xFFF8000020000000, float 0x7FF0000020000000, float -3.000000e+00]
; prints: half 0xH2E66, half 0xH0001, half 0xH6800, half 0xH6802, half 0xH3C00, bfloat 0xR3DCD
; prints: fp128 0xL00000000000000003FFF800000000000, x86_fp80 0xK3FFFC000000000000000
; prints: "denormal-fp-math"="dynamic,ieee" "denormal-fp-math-f32"="preserve-sign,preserve-sign"
@floats = global [7 x float] [float f0x3FB8AA3B, float 1.000000e-01, float -inf, float +qnan, float -nan(0x1), float +snan(0x1), float -0x1.8p+1]
@halves = global { half, half, half, half, half, bfloat } { half 0.1, half 5.960460e-08, half 2049.0, half 2051.0, half f0x3c00, bfloat 0.1 }
@wide = global { fp128, x86_fp80 } { fp128 1.5, x86_fp80 1.5 }

declare void @f() denormal_fpenv(dynamic|ieee, float: preservesign)
