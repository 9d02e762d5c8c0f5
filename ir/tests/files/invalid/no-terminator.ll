; error: 4:1: expected an instruction that ends the block, such as `br` or `ret`, found `}`
define void @f() {
  %x = add i32 1, 1
}
