; prints: @"caf\C3\A9 \22q\22" = internal constant [4 x i8] c"a\5C\00\22"
; prints: %outer = type { %inner, <{ i8, i64 }>, [2 x %0] }
source_filename = "d\C3\A9j\C3\A0 vu.hip"
target triple = "amdgcn-amd-amdhsa"
module asm ".text"

%outer = type { %inner, <{ i8, i64 }>, [2 x %0] }
%inner = type <{ i8, ptr addrspace(1) }>
%0 = type {}
%"has space" = type opaque

$pair = comdat any
$"other one" = comdat largest

@"café \22q\22" = internal constant [4 x i8] c"a\\\00\22"
@pair = linkonce_odr dso_local hidden local_unnamed_addr addrspace(1) global %outer zeroinitializer, section "s", comdat, align 16, !type !0, !type !1 #1
@0 = private unnamed_addr addrspace(4) constant ptr @late
@4 = external thread_local(localexec) global %"has space", code_model "small", no_sanitize_address
@weak = extern_weak protected addrspace(1) externally_initialized global i32
@barrier = addrspace(3) global target("amdgcn.named.barrier", 0) poison
@table = constant [2 x ptr] [ptr @5, ptr null], comdat($"other one"), partition "p"
@second = alias i32, getelementptr (i8, ptr addrspace(1) @pair, i64 4)
@third = weak alias i32, ptr addrspace(1) @second
@chosen = ifunc void (), ptr @resolver

define ptr @resolver() {
  ret ptr @5
}

define internal fastcc void @5() unnamed_addr #0 section "t" comdat($pair) align 256 gc "shadow-stack" !kind !0 {
  ret void
}

declare !kind !1 cc 1000 noundef range(i32 -5, 7) i32 @late(ptr byref(%outer) align(8) captures(address, ret: provenance), float nofpclass(nan pinf sub), ptr dereferenceable(4) dereferenceable_or_null(8) initializes((0, 4), (8, 12)), ...) memory(read, argmem: none, inaccessiblemem: write) alignstack(8) uwtable(sync)

attributes #0 = { nounwind "a"="1" "b" "a"="2" alignstack=16 }
attributes #1 = { "variable"="yes" }

!0 = !{i64 0, !"one"}
!1 = !{i64 8, !"two"}

^0 = module: (path: "", hash: (0, 0, 0, 0, 0))
^1 = blockcount: 0
