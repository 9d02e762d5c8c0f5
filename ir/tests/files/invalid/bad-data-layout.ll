; error: 2:21: the data layout has an invalid part "p5:x"
target datalayout = "e-p5:x"
