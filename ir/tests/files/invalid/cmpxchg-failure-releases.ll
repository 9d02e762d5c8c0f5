; error: 3:3: in @f: the ordering on failure must be `monotonic`, `acquire` or `seq_cst`: `%x = cmpxchg ptr null, i32 0, i32 1 seq_cst release`
define void @f() {
  %x = cmpxchg ptr null, i32 0, i32 1 seq_cst release
  ret void
}
