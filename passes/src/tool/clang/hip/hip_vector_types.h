// dim3, and the short vectors from char1 to double4.
#pragma once

#include "hip_runtime.h"

template <class T, unsigned N> struct HIP_vector_type;

template <class T> struct HIP_vector_type<T, 1> { T x; };
template <class T> struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> { T x, y; };
template <class T> struct HIP_vector_type<T, 3> { T x, y, z; };
template <class T> struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> { T x, y, z, w; };

// The vector of `operation` on each pair of elements.
template <class T, unsigned N, class Operation>
__AMDSIM_BOTH HIP_vector_type<T, N> __amdsim_zip(HIP_vector_type<T, N> a,
                                                 const HIP_vector_type<T, N> &b,
                                                 Operation operation) {
  a.x = operation(a.x, b.x);
  if constexpr (N > 1) a.y = operation(a.y, b.y);
  if constexpr (N > 2) a.z = operation(a.z, b.z);
  if constexpr (N > 3) a.w = operation(a.w, b.w);
  return a;
}

// A scalar operand takes the type of the elements, whatever its own is.
template <class T> struct __amdsim_element { using type = T; };

#define __AMDSIM_VECTOR HIP_vector_type<T, N>
#define __AMDSIM_SCALAR typename __amdsim_element<T>::type
#define __AMDSIM_GENERIC template <class T, unsigned N> __AMDSIM_BOTH
#define __AMDSIM_OPERATOR(op)                                                                  \
  __AMDSIM_GENERIC __AMDSIM_VECTOR operator op(const __AMDSIM_VECTOR &a, const __AMDSIM_VECTOR &b) { \
    return __amdsim_zip(a, b, [](T left, T right) { return left op right; });                  \
  }                                                                                            \
  __AMDSIM_GENERIC __AMDSIM_VECTOR operator op(const __AMDSIM_VECTOR &a, __AMDSIM_SCALAR b) {  \
    return __amdsim_zip(a, a, [b](T left, T) { return left op b; });                           \
  }                                                                                            \
  __AMDSIM_GENERIC __AMDSIM_VECTOR operator op(__AMDSIM_SCALAR a, const __AMDSIM_VECTOR &b) {  \
    return __amdsim_zip(b, b, [a](T, T right) { return a op right; });                         \
  }                                                                                            \
  __AMDSIM_GENERIC __AMDSIM_VECTOR &operator op##=(__AMDSIM_VECTOR &a, const __AMDSIM_VECTOR &b) { \
    return a = a op b;                                                                         \
  }                                                                                            \
  __AMDSIM_GENERIC __AMDSIM_VECTOR &operator op##=(__AMDSIM_VECTOR &a, __AMDSIM_SCALAR b) {    \
    return a = a op b;                                                                         \
  }

__AMDSIM_OPERATOR(+)
__AMDSIM_OPERATOR(-)
__AMDSIM_OPERATOR(*)
__AMDSIM_OPERATOR(/)
__AMDSIM_OPERATOR(%)
__AMDSIM_OPERATOR(&)
__AMDSIM_OPERATOR(|)
__AMDSIM_OPERATOR(^)
__AMDSIM_OPERATOR(<<)
__AMDSIM_OPERATOR(>>)

__AMDSIM_GENERIC __AMDSIM_VECTOR operator-(const __AMDSIM_VECTOR &a) {
  return __amdsim_zip(a, a, [](T element, T) { return -element; });
}

#define __AMDSIM_VECTORS(name, T)                                                    \
  using name##1 = HIP_vector_type<T, 1>;                                             \
  using name##2 = HIP_vector_type<T, 2>;                                             \
  using name##3 = HIP_vector_type<T, 3>;                                             \
  using name##4 = HIP_vector_type<T, 4>;                                             \
  __AMDSIM_BOTH name##1 make_##name##1(T x) { return {x}; }                          \
  __AMDSIM_BOTH name##2 make_##name##2(T x, T y) { return {x, y}; }                  \
  __AMDSIM_BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }          \
  __AMDSIM_BOTH name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

__AMDSIM_VECTORS(char, char)
__AMDSIM_VECTORS(uchar, unsigned char)
__AMDSIM_VECTORS(short, short)
__AMDSIM_VECTORS(ushort, unsigned short)
__AMDSIM_VECTORS(int, int)
__AMDSIM_VECTORS(uint, unsigned)
__AMDSIM_VECTORS(long, long)
__AMDSIM_VECTORS(ulong, unsigned long)
__AMDSIM_VECTORS(longlong, long long)
__AMDSIM_VECTORS(ulonglong, unsigned long long)
__AMDSIM_VECTORS(float, float)
__AMDSIM_VECTORS(double, double)

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;

struct dim3 {
  unsigned x, y, z;
  __AMDSIM_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
