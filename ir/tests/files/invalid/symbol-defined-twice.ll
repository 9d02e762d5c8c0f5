; error: 3:14: `@f` is defined twice
@f = global i8 0
declare void @f()
