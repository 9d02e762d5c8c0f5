// Kernels with one mistake each, for one wave and a buffer of 64 ints. The line that must be
// named has a comment with the kernel's name and the kind of fault.
#include <hip/hip_runtime.h>

__global__ void second_atomic(int *out) {
  atomicAdd(out, 1);
  atomicAdd(out + 2 * threadIdx.x, 1); // second_atomic: out-of-bounds
}

__global__ void overflows(int *out) {
  int lane = threadIdx.x;
  out[lane] = lane * 100000000; // overflows: poison-value
}

__global__ void puns(int *out) {
  out[threadIdx.x] = 1;
  out[threadIdx.x] = *(float *)&out[threadIdx.x]; // puns: false-tbaa
}

__global__ void unset_condition(int *out) {
  int wanted;
  if (threadIdx.x < 5) wanted = 1;
  if (wanted) out[threadIdx.x] = 1; // unset_condition: undef-value
}
