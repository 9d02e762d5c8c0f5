; error: 2:19: `0x3FB999999999999A` is not a value of `float`
@g = global float 0x3FB999999999999A
