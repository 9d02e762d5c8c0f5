; error: 2:1: `bitcast` cannot turn `i32` into `i64`, in `i64 bitcast (i32 1 to i64)`: `@g`
@g = global i64 bitcast (i32 1 to i64)
