// Barriers, operations across a wave, atomics and bit operations.
#pragma once

#include "hip_runtime.h"

#if defined(__GFX6__) || defined(__GFX7__) || defined(__GFX8__) || defined(__GFX9__) || \
    defined(__AMDSIM_WAVE64)
static constexpr int warpSize = 64;
#else
static constexpr int warpSize = 32;
#endif

// Barriers and fences

__AMDSIM_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__AMDSIM_DEVICE void __syncwarp(unsigned long long = ~0ull) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

__AMDSIM_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__AMDSIM_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__AMDSIM_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

__AMDSIM_DEVICE int __syncthreads_count(int holds) {
  __shared__ int count;
  __hip_atomic_store(&count, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  __hip_atomic_fetch_add(&count, holds != 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  int all = count;
  __syncthreads();
  return all;
}

__AMDSIM_DEVICE int __syncthreads_or(int holds) { return __syncthreads_count(holds) != 0; }
__AMDSIM_DEVICE int __syncthreads_and(int holds) { return __syncthreads_count(!holds) == 0; }

// Votes

__AMDSIM_DEVICE unsigned __lane_id() {
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}

__AMDSIM_DEVICE unsigned long long __ballot(int holds) {
  return __builtin_amdgcn_ballot_w64(holds != 0);
}

__AMDSIM_DEVICE unsigned long long __activemask() { return __ballot(1); }
__AMDSIM_DEVICE int __any(int holds) { return __ballot(holds) != 0; }
__AMDSIM_DEVICE int __all(int holds) { return __ballot(!holds) == 0; }

__AMDSIM_DEVICE unsigned long long __ballot_sync(unsigned long long mask, int holds) {
  return __ballot(holds) & mask;
}

__AMDSIM_DEVICE int __any_sync(unsigned long long mask, int holds) {
  return __ballot_sync(mask, holds) != 0;
}

__AMDSIM_DEVICE int __all_sync(unsigned long long mask, int holds) {
  return __ballot_sync(mask, !holds) == 0;
}

// Shuffles. A wave is cut into segments of `width` lanes, which is a power of two. A lane that
// nobody reads may pass a value that it never set.

#define __AMDSIM_ANY __attribute__((maybe_undef))

template <class T> __AMDSIM_DEVICE T __amdsim_from_lane(T value, int lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  words[0] = __builtin_amdgcn_ds_bpermute(4 * lane, words[0]);
  for (unsigned at = 1; at < sizeof(words) / 4; at++)
    words[at] = __builtin_amdgcn_ds_bpermute(4 * lane, words[at]);
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}

template <class T> __AMDSIM_DEVICE T __shfl(__AMDSIM_ANY T value, int lane, int width = warpSize) {
  int start = __lane_id() & -width;
  return __amdsim_from_lane(value, start + (lane & (width - 1)));
}

template <class T>
__AMDSIM_DEVICE T __shfl_up(__AMDSIM_ANY T value, unsigned distance, int width = warpSize) {
  unsigned own = __lane_id();
  unsigned below = own & (width - 1);
  return __amdsim_from_lane(value, distance <= below ? own - distance : own);
}

template <class T>
__AMDSIM_DEVICE T __shfl_down(__AMDSIM_ANY T value, unsigned distance, int width = warpSize) {
  unsigned own = __lane_id();
  unsigned above = ~own & (width - 1);
  return __amdsim_from_lane(value, distance <= above ? own + distance : own);
}

template <class T>
__AMDSIM_DEVICE T __shfl_xor(__AMDSIM_ANY T value, int bits, int width = warpSize) {
  int own = __lane_id();
  int last = own | (width - 1);
  return __amdsim_from_lane(value, (own ^ bits) <= last ? own ^ bits : own);
}

#define __AMDSIM_WITH_MASK(shuffle)                                                       \
  template <class T>                                                                      \
  __AMDSIM_DEVICE T shuffle##_sync(unsigned long long, __AMDSIM_ANY T value, int operand, \
                                   int width = warpSize) {                                \
    return shuffle(value, operand, width);                                                \
  }

__AMDSIM_WITH_MASK(__shfl)
__AMDSIM_WITH_MASK(__shfl_up)
__AMDSIM_WITH_MASK(__shfl_down)
__AMDSIM_WITH_MASK(__shfl_xor)

// Atomics, which order nothing else

#define __AMDSIM_ATOMIC(name, builtin, T, scope)             \
  __AMDSIM_DEVICE T name(T *address, T value) {              \
    return builtin(address, value, __ATOMIC_RELAXED, scope); \
  }
#define __AMDSIM_NUMBER_ATOMICS(T, suffix, scope)                                             \
  __AMDSIM_ATOMIC(atomicAdd##suffix, __hip_atomic_fetch_add, T, scope)                        \
  __AMDSIM_ATOMIC(atomicSub##suffix, __hip_atomic_fetch_sub, T, scope)                        \
  __AMDSIM_ATOMIC(atomicMin##suffix, __hip_atomic_fetch_min, T, scope)                        \
  __AMDSIM_ATOMIC(atomicMax##suffix, __hip_atomic_fetch_max, T, scope)                        \
  __AMDSIM_ATOMIC(atomicExch##suffix, __hip_atomic_exchange, T, scope)                        \
  __AMDSIM_DEVICE T atomicCAS##suffix(T *address, T expected, T value) {                      \
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,         \
                                         __ATOMIC_RELAXED, scope);                            \
    return expected;                                                                          \
  }
#define __AMDSIM_INTEGER_ATOMICS(T, suffix, scope)                     \
  __AMDSIM_NUMBER_ATOMICS(T, suffix, scope)                            \
  __AMDSIM_ATOMIC(atomicAnd##suffix, __hip_atomic_fetch_and, T, scope) \
  __AMDSIM_ATOMIC(atomicOr##suffix, __hip_atomic_fetch_or, T, scope)   \
  __AMDSIM_ATOMIC(atomicXor##suffix, __hip_atomic_fetch_xor, T, scope)
#define __AMDSIM_ATOMICS(suffix, scope)                       \
  __AMDSIM_INTEGER_ATOMICS(int, suffix, scope)                \
  __AMDSIM_INTEGER_ATOMICS(unsigned, suffix, scope)           \
  __AMDSIM_INTEGER_ATOMICS(unsigned long, suffix, scope)      \
  __AMDSIM_INTEGER_ATOMICS(long long, suffix, scope)          \
  __AMDSIM_INTEGER_ATOMICS(unsigned long long, suffix, scope) \
  __AMDSIM_NUMBER_ATOMICS(float, suffix, scope)               \
  __AMDSIM_NUMBER_ATOMICS(double, suffix, scope)

__AMDSIM_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
__AMDSIM_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)
__AMDSIM_ATOMIC(unsafeAtomicAdd, __hip_atomic_fetch_add, float, __HIP_MEMORY_SCOPE_AGENT)
__AMDSIM_ATOMIC(unsafeAtomicAdd, __hip_atomic_fetch_add, double, __HIP_MEMORY_SCOPE_AGENT)

__AMDSIM_DEVICE unsigned atomicInc(unsigned *address, unsigned limit) {
  return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
}

__AMDSIM_DEVICE unsigned atomicDec(unsigned *address, unsigned limit) {
  return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
}

// Bits

__AMDSIM_DEVICE unsigned __popc(unsigned bits) { return __builtin_popcount(bits); }
__AMDSIM_DEVICE unsigned __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
__AMDSIM_DEVICE int __clz(int bits) { return bits ? __builtin_clz(bits) : 32; }
__AMDSIM_DEVICE int __clzll(long long bits) { return bits ? __builtin_clzll(bits) : 64; }
__AMDSIM_DEVICE unsigned __ffs(int bits) { return __builtin_ffs(bits); }
__AMDSIM_DEVICE unsigned __ffsll(long long bits) { return __builtin_ffsll(bits); }
__AMDSIM_DEVICE unsigned __brev(unsigned bits) { return __builtin_bitreverse32(bits); }
__AMDSIM_DEVICE unsigned long long __brevll(unsigned long long bits) {
  return __builtin_bitreverse64(bits);
}

__AMDSIM_DEVICE int __mulhi(int a, int b) { return (long long)a * b >> 32; }
__AMDSIM_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
__AMDSIM_DEVICE long long __mul64hi(long long a, long long b) { return (__int128)a * b >> 64; }
__AMDSIM_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned __int128)a * b >> 64;
}
__AMDSIM_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__AMDSIM_DEVICE int __mul24(int a, int b) {
  return unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8);
}

// Conversions

#define __AMDSIM_SAME_BITS(name, From, To) \
  __AMDSIM_DEVICE To name(From value) { return __builtin_bit_cast(To, value); }

__AMDSIM_SAME_BITS(__float_as_int, float, int)
__AMDSIM_SAME_BITS(__float_as_uint, float, unsigned)
__AMDSIM_SAME_BITS(__int_as_float, int, float)
__AMDSIM_SAME_BITS(__uint_as_float, unsigned, float)
__AMDSIM_SAME_BITS(__double_as_longlong, double, long long)
__AMDSIM_SAME_BITS(__longlong_as_double, long long, double)

__AMDSIM_DEVICE int __float2int_rn(float value) { return __builtin_rintf(value); }
__AMDSIM_DEVICE int __float2int_rd(float value) { return __builtin_floorf(value); }
__AMDSIM_DEVICE int __float2int_ru(float value) { return __builtin_ceilf(value); }
__AMDSIM_DEVICE int __float2int_rz(float value) { return value; }
__AMDSIM_DEVICE float __int2float_rn(int value) { return value; }
__AMDSIM_DEVICE float __uint2float_rn(unsigned value) { return value; }

template <class T> __AMDSIM_DEVICE T __ldg(const T *address) { return *address; }

__AMDSIM_DEVICE long long clock64() { return __builtin_readcyclecounter(); }
