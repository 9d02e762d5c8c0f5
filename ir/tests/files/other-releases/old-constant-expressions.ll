; prints: select (i1 icmp eq (ptr @g, ptr null), i64 zext (i32 ptrtoint (ptr @g to i32) to i64), i64 shl nuw (i64 1, i64 2))
; LLVM 22 has none of these.
@g = global i64 select (i1 icmp eq (i64* @g, i64* null), i64 zext (i32 ptrtoint (i64* @g to i32) to i64), i64 shl nuw (i64 1, i64 2))
