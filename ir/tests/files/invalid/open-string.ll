; error: 2:23: this string has no closing quote
@s = global [1 x i8] c"a
