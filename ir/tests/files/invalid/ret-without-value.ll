; error: 3:3: in @f: the result must be `i32`, not `void`: `ret void`
define i32 @f() {
  ret void
}
