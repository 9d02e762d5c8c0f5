// Kernels that use much of HIP's language, with host code beside them.
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>

#include <cassert>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>

namespace demo {

template <class T> __device__ T wave_sum(T value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    value += __shfl_down(value, distance);
  return value;
}

template <class T> __global__ void __launch_bounds__(256) total(const T *in, T *out, int n) {
  extern __shared__ int partial[];
  T own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    own += in[i];
  own = wave_sum(own);
  if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = own;
  __syncthreads();
  if (threadIdx.x < blockDim.x / warpSize) atomicAdd(out, partial[threadIdx.x]);
}

} // namespace demo

struct Scale {
  float factor;
  int count;
  __device__ float of(float x) const { return factor * sqrtf(fabsf(x)) + std::exp(-x); }
};

__global__ void scale(float4 *__restrict__ points, Scale by, __half *halves) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= by.count) return;
  float4 p = points[i] + make_float4(1, 2, 3, 4);
  points[i] = p * by.of(p.x);
  halves[i] = __float2half(max(p.y, 2.5f)) * __half(2);
}

extern "C" __global__ void lanes(int *out) {
  int lane = threadIdx.x;
  assert(lane < 1024);
  int *own = out + 8 * lane;
  own[0] = __shfl(lane, 3, 8);
  own[1] = __shfl_up(lane, 2, 8);
  own[2] = __shfl_down(lane, 2, 8);
  own[3] = __shfl_xor(lane, 9, 8);
  own[4] = __popcll(__ballot(lane % 3 == 0));
  own[5] = __syncthreads_count(lane < 5);
  own[6] = __any(lane == 7) + 2 * __all(lane < 7);
  own[7] = __shfl(double(lane), 1);
}

int main() {
  std::vector<int> host(256, 1);
  int *in, *out;
  hipMalloc(&in, host.size() * sizeof(int));
  hipMalloc((void **)&out, sizeof(int));
  hipMemcpy(in, host.data(), host.size() * sizeof(int), hipMemcpyHostToDevice);
  demo::total<int><<<dim3(2), 128, 8>>>(in, out, 256);
  hipLaunchKernelGGL(lanes, dim3(1), dim3(64), 0, 0, out);
  if (hipError_t error = hipDeviceSynchronize(); error != hipSuccess)
    std::cerr << hipGetErrorString(error) << std::endl;
  printf("%d\n", std::max(1, 2));
}
