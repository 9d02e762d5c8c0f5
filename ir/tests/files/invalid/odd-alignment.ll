; error: 2:25: an alignment is a power of two, at most 2^32
@g = global i8 0, align 3
