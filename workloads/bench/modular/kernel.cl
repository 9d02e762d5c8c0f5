// 64-bit products and quotients: a modular power, its decimal digits, and a signed division.
__kernel void modular(__global ulong *data, ulong modulus, int bits) {
  size_t i = get_global_id(0);
  ulong base = (data[i] + 2) * 0x2545f4914f6cdd1dul, exponent = base >> 7, power = 1;
  base %= modulus;
  for (int bit = 0; bit < bits; bit++) {
    if (exponent >> bit & 1)
      power = power * base % modulus;
    base = base * base % modulus;
  }
  ulong digits = 0;
  for (ulong rest = power * power; rest != 0; rest /= 10)
    digits += rest % 10;
  data[i] = digits + (long)(exponent << 7) / ((long)power - 0x100000000l);
}
