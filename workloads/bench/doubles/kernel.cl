// Double arithmetic with divisions and conversions: a damped series.
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void doubles(__global double *data, int terms) {
  double x = data[get_global_id(0)] / 4096.0, term = 1.0, sum = 0.0;
  for (int n = 1; n <= terms; n++) {
    sum += term;
    term = term * x / (double)n + 0.125;
  }
  data[get_global_id(0)] = sum;
}
