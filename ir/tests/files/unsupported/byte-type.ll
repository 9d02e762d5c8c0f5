; error: 2:17: unsupported: the type `b8`
declare void @f(b8)
