; The hardware's integer instructions. The values follow the pseudocode of the RDNA 3, RDNA 4 and
; CDNA 4 ISA manuals.
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.alignbit(i32, i32, i32)

; Bits 24 to 31 of an operand do not count, and bit 23 is its sign.
; given %xs u32: 0xff000003 0xffffff 0x800000 0x127fffff
; given %ys u32: 5 0xfffffe 0x7fffff 0x34654321
; expect %mul.u u32: 15 0xfd000002 0xff800000 0x901abcdf
; expect %mulhi.u u32: 0 0xffff 0x3fff 0x32a1
; expect %whole.u u64: 15 0xfffffd000002 0x3fffff800000 0x32a1901abcdf
; expect %mul.i i32: 15 2 8388608 -1877295905
; expect %mulhi.i i32: 0 0 -16384 12961
; expect %whole.i i64: 15 2 -70368735789056 55669488794847
define amdgpu_kernel void @multiplies_of_24_bits(
    ptr %xs, ptr %ys, ptr %mul.u, ptr %mulhi.u, ptr %whole.u, ptr %mul.i, ptr %mulhi.i,
    ptr %whole.i) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %mul.u.result = call i32 @llvm.amdgcn.mul.u24.i32(i32 %x, i32 %y)
  call void @put.i32(ptr %mul.u, i32 %mul.u.result)
  %mulhi.u.result = call i32 @llvm.amdgcn.mulhi.u24(i32 %x, i32 %y)
  call void @put.i32(ptr %mulhi.u, i32 %mulhi.u.result)
  %whole.u.result = call i64 @llvm.amdgcn.mul.u24.i64(i32 %x, i32 %y)
  call void @put.i64(ptr %whole.u, i64 %whole.u.result)
  %mul.i.result = call i32 @llvm.amdgcn.mul.i24.i32(i32 %x, i32 %y)
  call void @put.i32(ptr %mul.i, i32 %mul.i.result)
  %mulhi.i.result = call i32 @llvm.amdgcn.mulhi.i24(i32 %x, i32 %y)
  call void @put.i32(ptr %mulhi.i, i32 %mulhi.i.result)
  %whole.i.result = call i64 @llvm.amdgcn.mul.i24.i64(i32 %x, i32 %y)
  call void @put.i64(ptr %whole.i, i64 %whole.i.result)
  ret void
}

; Only five bits of the offset and of the width count.
;; grid = [6]
;; workgroup = [6]
; given %xs u32: 0x12345a78 0x12345678 0x87654321 0xffffffff 0xffff0f00 0
; given %offsets u32: 8 36 28 3 8 1
; given %widths u32: 4 40 8 0 5 1
; expect %ubfe u32: 10 103 8 0 15 0
; expect %sbfe i32: -6 103 -8 0 15 0
; expect %sffbh i32: 3 3 1 -1 16 -1
define amdgpu_kernel void @bit_fields(
    ptr %xs, ptr %offsets, ptr %widths, ptr %ubfe, ptr %sbfe, ptr %sffbh) {
  %x = call i32 @get.i32(ptr %xs)
  %offset = call i32 @get.i32(ptr %offsets)
  %width = call i32 @get.i32(ptr %widths)
  %ubfe.result = call i32 @llvm.amdgcn.ubfe.i32(i32 %x, i32 %offset, i32 %width)
  call void @put.i32(ptr %ubfe, i32 %ubfe.result)
  %sbfe.result = call i32 @llvm.amdgcn.sbfe.i32(i32 %x, i32 %offset, i32 %width)
  call void @put.i32(ptr %sbfe, i32 %sbfe.result)
  %sffbh.result = call i32 @llvm.amdgcn.sffbh.i32(i32 %x)
  call void @put.i32(ptr %sffbh, i32 %sffbh.result)
  ret void
}

; given %xs u32: 0x81223344
; given %ys u32: 0x5566f788
; given %shifts u32: 0 1 2 3
; given %counts u32: 0 4 31 40
; given %selectors u32: 0x10407 0x8090a0b 0xc0dff02 0x6050303
; expect %alignbit u32: 0x5566f788 0x45566f78 0x2446688 0x445566f7
; expect %alignbyte u32: 0x5566f788 0x445566f7 0x33445566 0x22334455
; expect %perm u32: 0x88f74481 0xff0000ff 0xffff66 0x22335555
define amdgpu_kernel void @bytes_and_bits_of_two_words(
    ptr %xs, ptr %ys, ptr %shifts, ptr %counts, ptr %selectors, ptr %alignbit, ptr %alignbyte,
    ptr %perm) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %shift = call i32 @get.i32(ptr %shifts)
  %count = call i32 @get.i32(ptr %counts)
  %selector = call i32 @get.i32(ptr %selectors)
  %alignbit.result = call i32 @llvm.amdgcn.alignbit(i32 %x, i32 %y, i32 %count)
  call void @put.i32(ptr %alignbit, i32 %alignbit.result)
  %alignbyte.result = call i32 @llvm.amdgcn.alignbyte(i32 %x, i32 %y, i32 %shift)
  call void @put.i32(ptr %alignbyte, i32 %alignbyte.result)
  %perm.result = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %selector)
  call void @put.i32(ptr %perm, i32 %perm.result)
  ret void
}

; The first operand gives the highest bit of the index into the table.
; with gfx950
; given %xs u32: 240 0x12345678 0 0xffffffff
; given %ys u32: 204 0xff00ff0 0xffff 0
; given %zs u32: 170 0x3c3c3c3c 0xff00ff 85
; expect %select u32: 202 0x2e382e74 0xff00ff 0
; expect %irregular u32: 0xffffff1d 0xcdc3c983 0xff00ffff 0xffffffaa
define amdgpu_kernel void @truth_tables(ptr %xs, ptr %ys, ptr %zs, ptr %select, ptr %irregular) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %select.result = call i32 @llvm.amdgcn.bitop3.i32(i32 %x, i32 %y, i32 %z, i32 u0xca)
  call void @put.i32(ptr %select, i32 %select.result)
  %irregular.result = call i32 @llvm.amdgcn.bitop3.i32(i32 %x, i32 %y, i32 %z, i32 u0x1d)
  call void @put.i32(ptr %irregular, i32 %irregular.result)
  ret void
}

; The masked form skips bytes that are zero in the second operand.
; given %xs u32: 0x1ff8000 0x10203040 0xffffffff 0x50007
; given %ys u32: 0xff017f03 0x40002000 0 0x9090909
; given %zs u32: 0 0x1000101 0xffffff00 100
; expect %sad.u8 u32: 0x200 0x10001a1 0x2fc 124
; expect %sad.u16 u32: 0xfdff 0x1004121 0x1fefe 0x126a
; expect %sad.hi u32: 0x2000000 0x1a00101 0x3fbff00 0x180064
; expect %msad u32: 0x200 0x1000141 0xffffff00 124
; expect %lerp u32: 0x80807f01 0x28102820 0x8080807f 0x4070408
define amdgpu_kernel void @sums_of_absolute_differences(
    ptr %xs, ptr %ys, ptr %zs, ptr %sad.u8, ptr %sad.u16, ptr %sad.hi, ptr %msad, ptr %lerp) {
  %x = call i32 @get.i32(ptr %xs)
  %y = call i32 @get.i32(ptr %ys)
  %z = call i32 @get.i32(ptr %zs)
  %sad.u8.result = call i32 @llvm.amdgcn.sad.u8(i32 %x, i32 %y, i32 %z)
  call void @put.i32(ptr %sad.u8, i32 %sad.u8.result)
  %sad.u16.result = call i32 @llvm.amdgcn.sad.u16(i32 %x, i32 %y, i32 %z)
  call void @put.i32(ptr %sad.u16, i32 %sad.u16.result)
  %sad.hi.result = call i32 @llvm.amdgcn.sad.hi.u8(i32 %x, i32 %y, i32 %z)
  call void @put.i32(ptr %sad.hi, i32 %sad.hi.result)
  %msad.result = call i32 @llvm.amdgcn.msad.u8(i32 %x, i32 %y, i32 %z)
  call void @put.i32(ptr %msad, i32 %msad.result)
  %lerp.result = call i32 @llvm.amdgcn.lerp(i32 %x, i32 %y, i32 %z)
  call void @put.i32(ptr %lerp, i32 %lerp.result)
  ret void
}

; The window moves on by a byte for each sum. A packed sum wraps without a carry into the next.
;; grid = [2]
;; workgroup = [2]
; given %windows u64: 0xee01ff80007f1020 0x807060504030201
; given %packeds u64: 0x400030002fff0 0x1000200030004000
; given %patterns u32: 0x10000580 0x2ff0001
; given %wides u32: 1 0x10000 3 0xffffffff 10 20 30 40
; expect %qsad u64: 0x20d0178015c00ea 0x1106210431024100
; expect %mqsad u64: 0x10e00f8015c006b 0x1101210030ff40fe
; expect %mqsad.u32 u32: 124 0x1015a 248 0x109 0x108 0x113 0x11e 0x129
define amdgpu_kernel void @four_sums_at_once(
    ptr %windows, ptr %packeds, ptr %patterns, ptr %wides, ptr %qsad, ptr %mqsad, ptr %mqsad.u32) {
  %window = call i64 @get.i64(ptr %windows)
  %packed = call i64 @get.i64(ptr %packeds)
  %pattern = call i32 @get.i32(ptr %patterns)
  %wide = call <4 x i32> @get.v4i32(ptr %wides)
  %qsad.result = call i64 @llvm.amdgcn.qsad.pk.u16.u8(i64 %window, i32 %pattern, i64 %packed)
  call void @put.i64(ptr %qsad, i64 %qsad.result)
  %mqsad.result = call i64 @llvm.amdgcn.mqsad.pk.u16.u8(i64 %window, i32 %pattern, i64 %packed)
  call void @put.i64(ptr %mqsad, i64 %mqsad.result)
  %mqsad.u32.result = call <4 x i32> @llvm.amdgcn.mqsad.u32.u8(i64 %window, i32 %pattern, <4 x i32> %wide)
  call void @put.v4i32(ptr %mqsad.u32, <4 x i32> %mqsad.u32.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal i32 @get.i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  %value = load i32, ptr %at
  ret i32 %value
}

define internal i64 @get.i64(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  %value = load i64, ptr %at
  ret i64 %value
}

define internal <4 x i32> @get.v4i32(ptr %array) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  %value = load <4 x i32>, ptr %at
  ret <4 x i32> %value
}

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}

define internal void @put.i64(ptr %array, i64 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr %array, i32 %lane
  store i64 %value, ptr %at
  ret void
}

define internal void @put.v4i32(ptr %array, <4 x i32> %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr %array, i32 %lane
  store <4 x i32> %value, ptr %at
  ret void
}
