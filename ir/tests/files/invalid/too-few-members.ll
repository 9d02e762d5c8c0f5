; error: 2:22: `[2 x i8]` has 2 members, but this constant has 1
@g = global [2 x i8] [i8 1]
