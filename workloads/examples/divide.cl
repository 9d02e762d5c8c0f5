kernel void divide(global int *out, char a, char b) {
  *out = a / b;
}
