; error: 2:1: unexpected character '#'
#include <stdio.h>
