; error: 3:18: expected a value of type `i32`, found the end of the file
define void @f() {
  %x = add i32 1,
