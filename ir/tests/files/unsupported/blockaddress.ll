; error: 5:13: unsupported: the constant `blockaddress`
define void @f() {
  br label %a
a:
  store ptr blockaddress(@f, %a), ptr null
  ret void
}
