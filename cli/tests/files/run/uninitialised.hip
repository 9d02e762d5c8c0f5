// Kernels named `bad_*` leave an uninitialised value in `out`, which is read on the line that says so.
// Those named `good_*` move undef about, and are correct. Each takes author.toml.
#define KERNEL(name) extern "C" __attribute__((global)) void name(const int *in, int *out)
#define SHARED __attribute__((shared))
#define me __builtin_amdgcn_workitem_id_x()
#define sync() __builtin_amdgcn_s_barrier()

struct Padded { char tag; int value; };
struct Wide { char tag; long value; short tail; };
struct Triple { int a, b, c; };
struct Bits { unsigned low : 3, high : 9; };
typedef int int3 __attribute__((ext_vector_type(3)));

KERNEL(bad_accumulator) {
  int sum;
  for (int i = 0; i < in[9]; i++)
    sum += in[i]; // read in bad_accumulator
  out[me] = sum;
}

KERNEL(bad_array) {
  int table[8];
  for (int i = 0; i < in[7]; i++) table[i] = in[i + me % 2];
  int found = table[7 - in[me] % 8]; // read in bad_array
  out[me] = found * 3;
}

KERNEL(bad_second_read) {
  SHARED int first[256], second[256];
  if (me > 0) first[me] = second[me] = in[me];
  sync();
  int unused = first[me];
  int used = second[me]; // read in bad_second_read
  out[me] = (unused & in[0]) + used;
}

KERNEL(bad_field) {
  SHARED Triple triples[64];
  if (me >= 64) return;
  triples[me].a = triples[me].c = in[me];
  if (me > 0) triples[me].b = 1;
  sync();
  ((Triple *)out)[me] = triples[63 - me]; // read in bad_field
}

KERNEL(good_padding) {
  Padded padded;
  padded.tag = me;
  padded.value = in[me];
  if (me < 128) ((Padded *)out)[me] = padded;
}

KERNEL(good_padding_in_lds) {
  SHARED Padded padded[256];
  SHARED Wide wide[256];
  padded[me].tag = wide[me].tag = me;
  padded[me].value = wide[me].value = wide[me].tail = in[me];
  sync();
  if (me < 16) ((Padded *)out)[me] = padded[255 - me];
  if (me < 16) ((Wide *)out)[16 + me] = wide[255 - me];
}

__attribute__((device, noinline)) Wide pass(Wide wide, Wide *to) { return *to = wide; }

KERNEL(good_padding_in_calls) {
  Wide wide, copy;
  wide.tag = wide.value = wide.tail = in[me];
  if (me < 16) ((Wide *)out)[me] = pass(wide, &copy);
  if (me < 16) __builtin_memcpy((char *)out + 512 + 24 * me, (void *)&copy, sizeof copy);
}

KERNEL(good_bit_fields) {
  Bits bits;
  bits.low = in[me];
  bits.high = 0;
  ((Bits *)out)[me] = bits;
}

KERNEL(good_vector_of_three) {
  int3 vector;
  vector.x = vector.y = vector.z = in[me];
  if (me < 64) ((int3 *)out)[me] = vector;
}

KERNEL(good_unused) {
  SHARED int cells[256];
  if (me % 2) cells[me] = in[me];
  sync();
  int cell = cells[me];
  out[me] = me % 2 ? cell : 0;
}
