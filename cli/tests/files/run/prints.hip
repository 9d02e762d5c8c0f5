// printf and assert in HIP. With -DHOST this is a C++ program whose output is prints.txt: it runs
// `prints` for two work-items.
#ifdef HOST
#include <stdio.h>
#define __global__
static unsigned item;
#else
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define item __builtin_amdgcn_workitem_id_x()
extern "C" __device__ int printf(const char *, ...);
#endif

extern "C" __global__ void prints(const int *in, const float *real) {
  int n = in[item];
  const char *sign = n & 1 ? "odd" : "an even number, in more words than one packet of a hostcall holds";
  printf("%u: %d is %s [%*d] [%-*.*f] %c %lld %zu %hhu %#a %g %G %.0e %s %d\n", item, n, sign, 6, n, 9, 2, real[item],
         'x', (long long)n << 33, sizeof n, n, real[item], real[item + 2], 1e-9, 25.0, "eight..8", n);
}

#ifdef HOST
int main() {
  int in[] = {-3, -2};
  float real[] = {1.5, -0.25, 1e10, 0.1};
  for (item = 0; item < 2; item++) prints(in, real);
}
#else
using word = unsigned long;
extern "C" __device__ word __ockl_fprintf_stderr_begin();
extern "C" __device__ word __ockl_fprintf_append_string_n(word, const char *, word, unsigned);
extern "C" __device__ word __ockl_fprintf_append_args(word, unsigned, word, word, word, word, word, word, word, unsigned);
extern "C" __device__ void __assert_fail(const char *, const char *, unsigned, const char *);

// The assertion is left to a function that the module only declares.
extern "C" __global__ void asserts(const int *in, const float *) {
  if (in[item] == -2) __assert_fail("in[item] != -2", "prints.hip", 36, "asserts");
}

// The assertion reports to the host and traps, as those of HIP's headers and of Triton do.
extern "C" __global__ void reports(const int *in, const float *) {
  if (in[item] != -2) return;
  const char format[] = "line %u: Device-side assertion failed.\n";
  word message = __ockl_fprintf_append_string_n(__ockl_fprintf_stderr_begin(), format, sizeof format, 0);
  __ockl_fprintf_append_args(message, 1, 41, 0, 0, 0, 0, 0, 0, 1);
  __builtin_trap();
}
#endif
