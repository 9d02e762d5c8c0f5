// Compare-and-swap loops, for one wave and a buffer of 64 ints. Each adds 1 to the first element.
#include <hip/hip_runtime.h>

__global__ void on_int(int *out) {
  int old = *out, assumed;
  do {
    assumed = old;
    old = atomicCAS(out, assumed, assumed + 1);
  } while (assumed != old);
}

__global__ void on_float(int *out) {
  float old = __int_as_float(*out), assumed;
  do {
    assumed = old;
    old = __int_as_float(atomicCAS(out, __float_as_int(assumed), __float_as_int(assumed + 1)));
  } while (__float_as_int(assumed) != __float_as_int(old));
}

// The rest have a read that races.

__global__ void feeds_no_swap(int *out) {
  if (threadIdx.x == 0) out[1] = *out;
  atomicAdd(out, 1);
}

__global__ void never_retries(int *out) {
  int old = *out;
  old = atomicCAS(out, old, old + 1);
}

__global__ void reuses_the_variable(int *out) {
  int old = *out, assumed;
  if (threadIdx.x == 0) out[1] = old;
  old = *out;
  do {
    assumed = old;
    old = atomicCAS(out, assumed, assumed + 1);
  } while (assumed != old);
}
