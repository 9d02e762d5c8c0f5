// A chain of dependent loads at scattered addresses, with a remainder by a run-time divisor.
__kernel void gather(__global uint *out, __global const uint *table, uint size, int hops) {
  uint at = get_global_id(0), sum = 0;
  for (int hop = 0; hop < hops; hop++) {
    at = table[(at * 40503u + hop) % size];
    sum += at;
  }
  out[get_global_id(0)] = sum;
}
