// Each work-item interprets a program of its own: a twelve-way switch on a gathered byte.
__kernel void bytecode(__global uint *out, __global const uchar *code,
                       __global const ushort *table, int steps) {
  uint id = get_global_id(0), pc = id * 2654435761u >> 20, a = id, b = 1;
  ulong total = 0;
  for (int step = 0; step < steps; step++) {
    uchar op = code[pc++ % 4096] * 167 + (a >> 3);
    switch (op % 12) {
    case 0: a += b; break;
    case 1: b = b * 33 + op; break;
    case 2: a ^= table[b % 1024]; break;
    case 3: a = rotate(a, b); break;
    case 4: total += (ulong)a * b; break;
    case 5: pc += a & 63; break;
    case 6: b = a / (op + 1u); break;
    case 7: a = (char)a * (short)b; break;
    case 8: b ^= total >> 29; break;
    case 9: a = a < b ? b - a : a - b; break;
    case 10: b += popcount(total); break;
    default: total = total * 31 + table[op];
    }
  }
  out[id] = a ^ b ^ total;
}
