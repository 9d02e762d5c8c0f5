// The common part of the host's interface. Host code is parsed and never run, so the functions
// take any arguments and have no bodies.
#pragma once

#include "hip_runtime.h"

enum hipError_t {
  hipSuccess,
  hipErrorInvalidValue,
  hipErrorOutOfMemory,
  hipErrorNotReady,
  hipErrorNoDevice,
  hipErrorUnknown
};

enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
};

enum hipDeviceAttribute_t {
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeWarpSize
};

enum hipFuncAttribute { hipFuncAttributeMaxDynamicSharedMemorySize };

enum { hipHostMallocDefault, hipStreamNonBlocking, hipEventDisableTiming, hipMemAttachGlobal };

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;

#define hipStreamDefault 0

struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock;
  int major, minor, warpSize, regsPerBlock, clockRate, memoryClockRate, memoryBusWidth, l2CacheSize;
  int multiProcessorCount, maxThreadsPerBlock, maxThreadsPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3];
};

const char *hipGetErrorName(hipError_t);
const char *hipGetErrorString(hipError_t);

hipError_t hipDeviceGetAttribute(...), hipDeviceReset(), hipDeviceSynchronize(), hipGetDevice(...),
    hipGetDeviceCount(...), hipGetDeviceProperties(...), hipSetDevice(...), hipMemGetInfo(...);
hipError_t hipGetLastError(), hipPeekAtLastError();
hipError_t hipMalloc(...), hipMallocAsync(...), hipMallocManaged(...), hipMallocPitch(...),
    hipHostMalloc(...), hipFree(...), hipFreeAsync(...), hipHostFree(...);
hipError_t hipMemcpy(...), hipMemcpy2D(...), hipMemcpyAsync(...), hipMemcpyDtoD(...),
    hipMemcpyDtoH(...), hipMemcpyHtoD(...), hipMemcpyFromSymbol(...), hipMemcpyToSymbol(...),
    hipMemset(...), hipMemsetAsync(...);
hipError_t hipStreamCreate(...), hipStreamCreateWithFlags(...), hipStreamDestroy(...),
    hipStreamSynchronize(...), hipStreamWaitEvent(...);
hipError_t hipEventCreate(...), hipEventCreateWithFlags(...), hipEventDestroy(...),
    hipEventElapsedTime(...), hipEventRecord(...), hipEventSynchronize(...);
hipError_t hipFuncSetAttribute(...), hipOccupancyMaxActiveBlocksPerMultiprocessor(...),
    hipOccupancyMaxPotentialBlockSize(...);

// What clang makes of kernel<<<...>>>(...).
extern "C" hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t lds = 0,
                                                 hipStream_t stream = 0);
extern "C" hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      size_t lds = 0, hipStream_t stream = 0);

#define HIP_SYMBOL(name) name
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, lds, stream, ...) \
  kernel<<<(grid), (block), (lds), (stream)>>>(__VA_ARGS__)
