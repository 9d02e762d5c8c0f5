// Each form of printf that OpenCL C has. formats.txt is what PoCL prints for one work-item, with
// `in` counting from -3 and `real` holding 1.5, -0.25, 1e10 and 0.1.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void formats(global const int *in, global const float *real) {
  int n = in[0];
  float x = real[0];
  printf("plain: 100%% \"quoted\"\tand a colon\n");
  printf("%d %i %u %x %X %o %c\n", n, in[5], n, n, 255, 8, 'A' + in[4]);
  printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%#x] [%#o]\n", n, n, n, in[5], in[5], n, 255, 8);
  printf("%hhd %hhu %hd %hu %ld %lu %lx\n", (char)n, (uchar)n, (short)n, (ushort)n, (long)n << 40, (ulong)n, (long)n);
  printf("%f %.2f [%8.3f] [%-8.1f] %e %.1E %g %g %f\n", x, real[1], x, x, real[2], x, real[2], real[3], 2.5);
  printf("%.10f %f %f\n", (double)x / 1024, x / 0.0f, -x / 0.0f);
  printf("%s|%8s|%-8s|%.2s|%s|%d\n", "abc", "right", "left.", "cut", "", n);
  printf("%s %d %s %s %d\n", "four", 'a' + n, "hello", "eight..8", in[4]);
  printf("%v4hlf %.1v2hlf %v2lf\n", vload4(0, real), vload2(0, real), (double2)(x, -x));
  printf("%v3hld %v2hhx %v4hhu %v3hd %v2ld %d\n", vload3(0, in), (uchar2)(n, 2), (uchar4)(n), (short3)(n, 1, 2), (long2)(n, 7), n);
}
