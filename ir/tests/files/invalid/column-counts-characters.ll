; error: 2:23: expected a value of type `i32`, found `1.0`
@"größe" = global i32 1.0
