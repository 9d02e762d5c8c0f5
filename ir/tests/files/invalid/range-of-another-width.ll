; error: 2:1: in @f: the bounds of `range` must be `i64`, not `i32`
declare void @f(i64 range(i32 0, 4))
