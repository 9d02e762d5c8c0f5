; error: 3:3: in @f: a fence must acquire or release: `fence monotonic`
define void @f() {
  fence monotonic
  ret void
}
