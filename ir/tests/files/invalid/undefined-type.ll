; error: 2:22: `%t` is not a defined type
@g = external global %t
