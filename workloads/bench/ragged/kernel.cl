// A sparse matrix times a vector. One row in sixteen is long, so few lanes are live for most trips.
#pragma OPENCL FP_CONTRACT OFF

__kernel void ragged(__global float *y, __global const float *values, __global const uint *columns,
                     __global const float *x, uint size) {
  uint row = get_global_id(0), hash = row * 0x9e3779b1u;
  hash ^= hash >> 15;
  uint start = (hash >> 8) % (size - 256), length = hash % 16 == 0 ? 64 + hash / 16 % 192 : hash % 8;
  float sum = 0.0f;
  for (uint at = start; at < start + length; at++)
    sum += values[at] * x[columns[at] * 40503u % size];
  y[row] = sum;
}
