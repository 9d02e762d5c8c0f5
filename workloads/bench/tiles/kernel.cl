// A 3x3 blur of bytes and its transpose, in groups four work-items wide. The restrict parameters
// leave alias scopes on every access.
__kernel void tiles(__global uchar *restrict blurred, __global ushort *restrict transposed,
                    __global const uchar *restrict image, int side) {
  int x = get_global_id(0), y = get_global_id(1);
  uint sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += image[min(max(y + dy, 0), side - 1) * side + min(max(x + dx, 0), side - 1)];
  blurred[y * side + x] = sum / 9;
  transposed[x * side + y] = sum;
}
