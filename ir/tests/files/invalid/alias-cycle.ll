; error: an alias refers to itself: `@b`
@a = alias i8, ptr @b
@b = alias i8, getelementptr (i8, ptr @a, i32 1)
