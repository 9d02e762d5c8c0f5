// A tiled product of square matrices. Each -D switch plants one mistake.
#include <hip/hip_runtime.h>

constexpr int TILE = 16;

__global__ void product(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[TILE][TILE];
  __shared__ float b_tile[TILE][TILE];
  int x = threadIdx.x, column = blockIdx.x * TILE + x;
  int y = threadIdx.y, row = blockIdx.y * TILE + y;
#ifdef UNSET_SUM
  float sum;
#else
  float sum = 0;
#endif

  for (int start = 0; start < n; start += TILE) {
#ifdef UNSET_TILE
    if (x > 0) a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
#else
    a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
#endif
#ifdef PAST_THE_END
    b_tile[y][x] = column < n ? b[(start + y) * n + column] : 0;
#else
    b_tile[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
#endif
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += a_tile[y][k] * b_tile[k][x];
#ifndef NO_BARRIER
    __syncthreads();
#endif
  }
  if (row < n && column < n) c[row * n + column] = sum;
}
