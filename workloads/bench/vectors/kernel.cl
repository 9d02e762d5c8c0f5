// Four-element vectors: each body sums a pull towards the others.
#pragma OPENCL FP_CONTRACT OFF

__kernel void vectors(__global float4 *pull, __global const float4 *bodies, int count) {
  float4 own = bodies[get_global_id(0)], sum = 0.0f;
  for (int other = 0; other < count; other++) {
    float4 gap = bodies[other] - own;
    float weight = gap.x * gap.y + gap.z * gap.w;
    sum += gap.wzyx * (weight > 4096.0f ? 0.25f : weight);
  }
  pull[get_global_id(0)] = sum;
}
