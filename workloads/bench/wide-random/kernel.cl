// 64-bit shifts, products and bit counts.
__kernel void wide_random(__global ulong *state, int rounds) {
  ulong x = state[get_global_id(0)] + 1, total = 0;
  for (int round = 0; round < rounds; round++) {
    x ^= x << 13;
    x ^= x >> 7;
    x ^= x << 17;
    total = total * 0x9e3779b97f4a7c15ul + popcount(x);
  }
  state[get_global_id(0)] = total;
}
