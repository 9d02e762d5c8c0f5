; error: 2:21: unsupported: a big-endian data layout
target datalayout = "E"
