; error: 2:17: unsupported: integers over 65536 bits
declare void @f(i65537)
