// Stands in for ROCm's header where that is not installed, so that clang can compile the device
// side of a HIP file. It follows the HIP manual's description of the kernel language. The maths
// functions and the keywords such as __global__ come from clang's own headers.
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __AMDSIM_BOUNDS(items, waves, ...) \
  __attribute__((amdgpu_flat_work_group_size(1, items), amdgpu_waves_per_eu(waves)))
#define __launch_bounds__(...) __AMDSIM_BOUNDS(__VA_ARGS__, 1, 1)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define __AMDSIM_DEVICE __device__ __forceinline__
#define __AMDSIM_BOTH __host__ __device__ __forceinline__

#include "hip_vector_types.h"

#include "device_functions.h"
#include "hip_runtime_api.h"

// Ids and sizes

#define __AMDSIM_AXES(name, of_x, of_y, of_z)                                  \
  struct __amdsim_##name {                                                     \
    static __AMDSIM_DEVICE unsigned get_x() { return of_x; }                   \
    static __AMDSIM_DEVICE unsigned get_y() { return of_y; }                   \
    static __AMDSIM_DEVICE unsigned get_z() { return of_z; }                   \
    __declspec(property(get = get_x)) unsigned x;                              \
    __declspec(property(get = get_y)) unsigned y;                              \
    __declspec(property(get = get_z)) unsigned z;                              \
    __AMDSIM_DEVICE operator dim3() const { return {get_x(), get_y(), get_z()}; } \
  };                                                                           \
  static constexpr __amdsim_##name name {}
#define __AMDSIM_BUILTIN_AXES(name, builtin) \
  __AMDSIM_AXES(name, builtin##_x(), builtin##_y(), builtin##_z())
#define __AMDSIM_GROUPS(axis) \
  (__builtin_amdgcn_grid_size_##axis() - 1) / __builtin_amdgcn_workgroup_size_##axis() + 1

__AMDSIM_BUILTIN_AXES(threadIdx, __builtin_amdgcn_workitem_id);
__AMDSIM_BUILTIN_AXES(blockIdx, __builtin_amdgcn_workgroup_id);
__AMDSIM_BUILTIN_AXES(blockDim, __builtin_amdgcn_workgroup_size);
__AMDSIM_AXES(gridDim, __AMDSIM_GROUPS(x), __AMDSIM_GROUPS(y), __AMDSIM_GROUPS(z));

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

// The C library on the device. clang itself turns printf into calls of the device library.

extern "C" __device__ int printf(const char *format, ...);

__AMDSIM_DEVICE void abort() { __builtin_trap(); }

// amdsim has a model of it.
extern "C" __device__ __attribute__((noreturn)) void
__assert_fail(const char *condition, const char *file, unsigned line, const char *function);

__AMDSIM_DEVICE void *memcpy(void *to, const void *from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}

__AMDSIM_DEVICE void *memset(void *to, int byte, size_t bytes) {
  return __builtin_memset(to, byte, bytes);
}
