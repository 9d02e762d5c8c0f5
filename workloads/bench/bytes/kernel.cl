// 8- and 16-bit data: three interleaved channels become a grey byte and a looked-up short.
__kernel void bytes(__global uchar *grey, __global ushort *toned, __global const uchar *pixels,
                    __global const ushort *curve) {
  size_t i = get_global_id(0);
  uchar red = pixels[3 * i], green = pixels[3 * i + 1], blue = pixels[3 * i + 2];
  uchar level = (77 * red + 150 * green + 29 * blue) >> 8;
  grey[i] = level;
  toned[i] = curve[level] * 257 + curve[red ^ blue];
}
