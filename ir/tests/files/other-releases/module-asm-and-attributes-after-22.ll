; prints: module asm ".globl a"
; prints: module asm ".globl b"
; prints: declare void @f(ptr nofreeobj)
; LLVM 22 has none of these.
module asm(target_features: "+xnack", target_cpu: "gfx942")
    ".globl a"
    ".globl b"

declare void @f(ptr nofreeobj)
