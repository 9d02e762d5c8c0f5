; Conversions between floats and integers of several registers, by the LangRef's rules.

; 2^200 and -2^200.
; expect arg0 u64: 0x4c70000000000000 0xcc70000000000000
define amdgpu_kernel void @from_i256(ptr addrspace(1) %out) {
  %big = shl i256 1, 200
  %negative = sub i256 0, %big
  %a = uitofp i256 %big to double
  %b = sitofp i256 %negative to double
  %low = insertelement <2 x double> poison, double %a, i32 0
  %both = insertelement <2 x double> %low, double %b, i32 1
  store <2 x double> %both, ptr addrspace(1) %out
  ret void
}

; 1e300 saturates to the greatest number, and -3.5 is cut to -3.
; expect arg0 u64: 0xffffffffffffffff 0x7fffffffffffffff 0xfffffffffffffffd 0xffffffffffffffff
define amdgpu_kernel void @saturating_to_i128(ptr addrspace(1) %out) {
  %both = call <2 x i128> @llvm.fptosi.sat.v2i128.v2f64(<2 x double> <double 1.0e300, double -3.5>)
  store <2 x i128> %both, ptr addrspace(1) %out
  ret void
}
