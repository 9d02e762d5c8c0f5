; error: 3:3: unsupported: the instruction `invoke`
define void @f() {
  invoke void @f() to label %a unwind label %a
a:
  ret void
}
