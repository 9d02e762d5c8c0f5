// Half-precision numbers and pairs of them, with their arithmetic and conversions.
#pragma once

#include <type_traits>

#include "hip_runtime.h"

struct __half {
  _Float16 number;
  __half() = default;
  template <class T, class = std::enable_if_t<__is_arithmetic(T)>>
  __AMDSIM_BOTH __half(T value) : number(static_cast<_Float16>(value)) {}
  __AMDSIM_BOTH operator float() const { return number; }
};

struct alignas(4) __half2 {
  __half x, y;
};

using half = __half;
using half2 = __half2;

#define __AMDSIM_HALF_ARITHMETIC(name, op)                                                      \
  __AMDSIM_BOTH __half operator op(__half a, __half b) { return _Float16(a.number op b.number); } \
  __AMDSIM_BOTH __half2 operator op(__half2 a, __half2 b) { return {a.x op b.x, a.y op b.y}; }  \
  __AMDSIM_BOTH __half &operator op##=(__half &a, __half b) { return a = a op b; }              \
  __AMDSIM_BOTH __half2 &operator op##=(__half2 &a, __half2 b) { return a = a op b; }           \
  __AMDSIM_BOTH __half __h##name(__half a, __half b) { return a op b; }                         \
  __AMDSIM_BOTH __half2 __h##name##2(__half2 a, __half2 b) { return a op b; }
#define __AMDSIM_HALF_COMPARISON(name, op) \
  __AMDSIM_BOTH bool __h##name(__half a, __half b) { return a.number op b.number; }

__AMDSIM_HALF_ARITHMETIC(add, +)
__AMDSIM_HALF_ARITHMETIC(sub, -)
__AMDSIM_HALF_ARITHMETIC(mul, *)
__AMDSIM_HALF_ARITHMETIC(div, /)
__AMDSIM_HALF_COMPARISON(eq, ==)
__AMDSIM_HALF_COMPARISON(lt, <)
__AMDSIM_HALF_COMPARISON(le, <=)
__AMDSIM_HALF_COMPARISON(gt, >)
__AMDSIM_HALF_COMPARISON(ge, >=)

__AMDSIM_BOTH __half operator-(__half a) { return _Float16(-a.number); }
__AMDSIM_BOTH __half __hneg(__half a) { return -a; }
__AMDSIM_DEVICE __half __habs(__half a) { return __builtin_fabsf16(a.number); }
__AMDSIM_DEVICE __half __hmin(__half a, __half b) { return __builtin_fminf16(a.number, b.number); }
__AMDSIM_DEVICE __half __hmax(__half a, __half b) { return __builtin_fmaxf16(a.number, b.number); }

__AMDSIM_DEVICE __half __hfma(__half a, __half b, __half c) {
  return __builtin_fmaf16(a.number, b.number, c.number);
}

__AMDSIM_DEVICE __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

__AMDSIM_BOTH __half __float2half(float value) { return value; }
__AMDSIM_BOTH __half __float2half_rn(float value) { return value; }
__AMDSIM_BOTH float __half2float(__half value) { return value; }
__AMDSIM_BOTH __half2 make_half2(__half x, __half y) { return {x, y}; }
__AMDSIM_BOTH __half2 __halves2half2(__half x, __half y) { return {x, y}; }
__AMDSIM_BOTH __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
__AMDSIM_BOTH __half2 __float2half2_rn(float both) { return {both, both}; }
__AMDSIM_BOTH __half2 __float22half2_rn(float2 pair) { return {pair.x, pair.y}; }
__AMDSIM_BOTH float2 __half22float2(__half2 pair) { return {pair.x, pair.y}; }
__AMDSIM_BOTH __half __low2half(__half2 pair) { return pair.x; }
__AMDSIM_BOTH __half __high2half(__half2 pair) { return pair.y; }
__AMDSIM_BOTH float __low2float(__half2 pair) { return pair.x; }
__AMDSIM_BOTH float __high2float(__half2 pair) { return pair.y; }
__AMDSIM_SAME_BITS(__half_as_ushort, __half, unsigned short)
__AMDSIM_SAME_BITS(__ushort_as_half, unsigned short, __half)
