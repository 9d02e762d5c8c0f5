; error: 2:18: unsupported: scalable vectors
declare void @f(<vscale x 4 x i32>)
