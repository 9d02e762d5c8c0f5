// Four-element vectors: each body sums a pull towards the others.
#pragma OPENCL FP_CONTRACT OFF

__kernel void vectors(__global float4 *pull, __global const float4 *bodies, int count) {
  float4 own = bodies[get_global_id(0)], sum = 0.0f;
  for (int other = 0; other < count; other++) {
    float4 gap = bodies[other] - own;
    sum = sum * 0.5f + gap * gap * (float4)(0.25f, 0.125f, 2.0f, 3.0f);
  }
  pull[get_global_id(0)] = sum;
}
