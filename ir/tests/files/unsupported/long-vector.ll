; error: 2:13: unsupported: vectors over 65536 elements
@g = global <4000000000 x i8> splat (i8 1)
