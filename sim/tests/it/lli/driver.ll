; What lli runs around the operations.

declare i64 @read(i32, ptr, i64)
declare i64 @write(i32, ptr, i64)

; Reads `count` records from standard input, and writes what `operation` makes of each.
define void @run(ptr %operation, i64 %count, i64 %size) {
entry:
  %in = alloca i8, i64 %size, align 64
  %out = alloca i8, i64 %size, align 64
  br label %case
case:
  %done = phi i64 [ 0, %entry ], [ %next, %case ]
  call i64 @read(i32 0, ptr %in, i64 %size)
  call void @llvm.memset.p0.i64(ptr %out, i8 0, i64 %size, i1 false)
  call void %operation(ptr %in, ptr %out)
  call i64 @write(i32 1, ptr %out, i64 %size)
  %next = add i64 %done, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %case, label %exit
exit:
  ret void
}

; The host's runtime may lack the conversions to bfloat. Adding and taking away a power of two that
; is 2^45 times as large leaves a double with bfloat's 8 bits, rounded to nearest even.
define bfloat @__truncdfbf2(double %value) {
  %size = call double @llvm.fabs.f64(double %value)
  %bits = bitcast double %size to i64
  %exponent = and i64 %bits, u0x7FF0000000000000
  %power = bitcast i64 %exponent to double
  %normal = call double @llvm.maxnum.f64(double %power, double 0x3810000000000000)
  %finite = call double @llvm.minnum.f64(double %normal, double 0x47F0000000000000)
  %large = fmul double %finite, 0x42C0000000000000
  %sum = fadd double %size, %large
  %rounded = fsub double %sum, %large
  %signed = call double @llvm.copysign.f64(double %rounded, double %value)
  %float = fptrunc double %signed to float
  %word = bitcast float %float to i32
  %high = lshr i32 %word, 16
  %short = trunc i32 %high to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}

define bfloat @__truncsfbf2(float %value) {
  %double = fpext float %value to double
  %result = call bfloat @__truncdfbf2(double %double)
  ret bfloat %result
}
