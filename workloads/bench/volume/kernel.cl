// A seven-point stencil on a 3-D grid, whose waves span eight short rows.
#pragma OPENCL FP_CONTRACT OFF

__kernel void volume(__global float *out, __global const float *in, int side) {
  int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  int at = (z * side + y) * side + x;
  float value = in[at];
  if (x > 0 && y > 0 && z > 0 && x < side - 1 && y < side - 1 && z < side - 1)
    value = 0.25f * value + 0.125f * (in[at - 1] + in[at + 1] + in[at - side] + in[at + side] +
                                      in[at - side * side] + in[at + side * side]);
  out[at] = value;
}
