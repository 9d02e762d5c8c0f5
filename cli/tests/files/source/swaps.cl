// Compare-and-swap loops in OpenCL C 2.0. Each work-item adds 1 to the first element.

kernel void through_unions(global int *out) {
  union { int bits; float number; } old, assumed, next;
  old.bits = *out;
  do {
    assumed.number = old.number;
    next.number = assumed.number + 1;
    old.bits = atomic_cmpxchg(out, assumed.bits, next.bits);
  } while (old.bits != assumed.bits);
}

kernel void through_a_pointer(global int *out) {
  int old = *out;
  while (!atomic_compare_exchange_strong((global atomic_int *)out, &old, old + 1)) {}
}
