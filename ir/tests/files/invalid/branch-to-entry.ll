; error: 4:3: in @f: nothing may branch to the entry block: `br label %entry`
define void @f() {
entry:
  br label %entry
}
