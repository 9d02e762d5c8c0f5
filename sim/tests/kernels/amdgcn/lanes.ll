; Moves between lanes. The values follow the pseudocode of the RDNA 3, RDNA 4 and CDNA 4 ISA manuals
; and their tables of DPP controls, and AMDGPUUsage. `%own` is 100 plus the lane, so that a result
; names its source.
target triple = "amdgcn-amd-amdhsa"

; expect %first i32: 100 100 100 100
; expect %read i32: 102 102 102 102
; expect %written i32: 100 7 102 103
define amdgpu_kernel void @single_lanes(ptr %first, ptr %read, ptr %written) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %first.result = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %own)
  call void @put.i32(ptr %first, i32 %first.result)
  %read.result = call i32 @llvm.amdgcn.readlane.i32(i32 %own, i32 2)
  call void @put.i32(ptr %read, i32 %read.result)
  %written.result = call i32 @llvm.amdgcn.writelane.i32(i32 7, i32 1, i32 %own)
  call void @put.i32(ptr %written, i32 %written.result)
  ret void
}

; These return their operand, and only change which lanes compute it.
; expect %wqm i32: 100 101 102 103
; expect %softwqm i32: 100 101 102 103
; expect %wwm i32: 100 101 102 103
; expect %strict.wwm i32: 100 101 102 103
define amdgpu_kernel void @copies(ptr %wqm, ptr %softwqm, ptr %wwm, ptr %strict.wwm) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %wqm.result = call i32 @llvm.amdgcn.wqm.i32(i32 %own)
  call void @put.i32(ptr %wqm, i32 %wqm.result)
  %softwqm.result = call i32 @llvm.amdgcn.softwqm.i32(i32 %own)
  call void @put.i32(ptr %softwqm, i32 %softwqm.result)
  %wwm.result = call i32 @llvm.amdgcn.wwm.i32(i32 %own)
  call void @put.i32(ptr %wwm, i32 %wwm.result)
  %strict.wwm.result = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %own)
  call void @put.i32(ptr %strict.wwm, i32 %strict.wwm.result)
  ret void
}

; Lane i names lane 5i + 3, modulo the size of the wave.
;; grid = [32]
;; workgroup = [32]
; with gfx1200
; expect %pulled i32: 103 108 113 118 123 128 101 106 111 116 121 126 131 104 109 114
; expect %pulled[16] i32: 119 124 129 102 107 112 117 122 127 100 105 110 115 120 125 130
; expect %fetched i32: 103 108 113 118 123 128 101 106 111 116 121 126 131 104 109 114
; expect %fetched[16] i32: 119 124 129 102 107 112 117 122 127 100 105 110 115 120 125 130
; expect %shuffled i32: 103 108 113 118 123 128 101 106 111 116 121 126 131 104 109 114
; expect %shuffled[16] i32: 119 124 129 102 107 112 117 122 127 100 105 110 115 120 125 130
; expect %pushed i32: 125 106 119 100 113 126 107 120 101 114 127 108 121 102 115 128
; expect %pushed[16] i32: 109 122 103 116 129 110 123 104 117 130 111 124 105 118 131 112
define amdgpu_kernel void @any_lane(ptr %pulled, ptr %fetched, ptr %shuffled, ptr %pushed) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %fivefold = mul i32 %lane, 5
  %other = add i32 %fivefold, 3
  %address = shl i32 %other, 2
  %pulled.result = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %own)
  call void @put.i32(ptr %pulled, i32 %pulled.result)
  %fetched.result = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 %address, i32 %own)
  call void @put.i32(ptr %fetched, i32 %fetched.result)
  %shuffled.result = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %own, i32 %other)
  call void @put.i32(ptr %shuffled, i32 %shuffled.result)
  %pushed.result = call i32 @llvm.amdgcn.ds.permute(i32 %address, i32 %own)
  call void @put.i32(ptr %pushed, i32 %pushed.result)
  ret void
}

; Lane 9 is inactive. The `fi` form reads its register, of which the IR says nothing.
; with gfx1200 latitude
; expect %fetched i32: varies varies varies varies
define amdgpu_kernel void @inactive_source(ptr %fetched) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %fetched.result = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 36, i32 %own)
  call void @put.i32(ptr %fetched, i32 %fetched.result)
  ret void
}

; with gfx1200
; expect %pulled i32: 0 0 0 0
define amdgpu_kernel void @inactive_source_gives_zero(ptr %pulled) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %pulled.result = call i32 @llvm.amdgcn.ds.bpermute(i32 36, i32 %own)
  call void @put.i32(ptr %pulled, i32 %pulled.result)
  ret void
}

; The first keeps bits 0x1d of the lane, sets 0x02 and flips 0x11. The second picks within each
; quad.
;; grid = [32]
;; workgroup = [32]
; expect %masks i32: 119 118 119 118 123 122 123 122 127 126 127 126 131 130 131 130
; expect %masks[16] i32: 103 102 103 102 107 106 107 106 111 110 111 110 115 114 115 114
; expect %quads i32: 103 101 100 102 107 105 104 106 111 109 108 110 115 113 112 114
; expect %quads[16] i32: 119 117 116 118 123 121 120 122 127 125 124 126 131 129 128 130
define amdgpu_kernel void @swizzles(ptr %masks, ptr %quads) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %masks.result = call i32 @llvm.amdgcn.ds.swizzle(i32 %own, i32 u0x445d)
  call void @put.i32(ptr %masks, i32 %masks.result)
  %quads.result = call i32 @llvm.amdgcn.ds.swizzle(i32 %own, i32 u0x8087)
  call void @put.i32(ptr %quads, i32 %quads.result)
  ret void
}

; The controls are row_shl:3, row_ror:5 and row_shr:2. The last has row 1 and banks 0 and 2 enabled.
;; grid = [32]
;; workgroup = [32]
; with gfx1100
; expect %shifted i32: 103 104 105 106 107 108 109 110 111 112 113 114 115 0 0 0
; expect %shifted[16] i32: 119 120 121 122 123 124 125 126 127 128 129 130 131 0 0 0
; expect %rotated i32: 111 112 113 114 115 100 101 102 103 104 105 106 107 108 109 110
; expect %rotated[16] i32: 127 128 129 130 131 116 117 118 119 120 121 122 123 124 125 126
; expect %masked i32: -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1
; expect %masked[16] i32: -1 -1 116 117 -1 -1 -1 -1 122 123 124 125 -1 -1 -1 -1
; expect %eights i32: 103 100 107 107 101 106 102 104 111 108 115 115 109 114 110 112
; expect %eights[16] i32: 119 116 123 123 117 122 118 120 127 124 131 131 125 130 126 128
define amdgpu_kernel void @dpp_in_rows(ptr %shifted, ptr %rotated, ptr %masked, ptr %eights) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %shifted.result = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %own, i32 u0x103, i32 15, i32 15, i1 true)
  call void @put.i32(ptr %shifted, i32 %shifted.result)
  %rotated.result = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %own, i32 u0x125, i32 15, i32 15, i1 false)
  call void @put.i32(ptr %rotated, i32 %rotated.result)
  %masked.result = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %own, i32 u0x112, i32 2, i32 5, i1 false)
  call void @put.i32(ptr %masked, i32 %masked.result)
  %eights.result = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %own, i32 u0x8b1fc3)
  call void @put.i32(ptr %eights, i32 %eights.result)
  ret void
}

; Nibble i of the two words, low word first, names the source of lane i of each row.
;; grid = [32]
;; workgroup = [32]
; with gfx1100
; expect %own.row i32: 105 107 109 103 111 101 113 115 114 112 110 108 106 104 102 100
; expect %own.row[16] i32: 121 123 125 119 127 117 129 131 130 128 126 124 122 120 118 116
; expect %other.row i32: 121 123 125 119 127 117 129 131 130 128 126 124 122 120 118 116
; expect %other.row[16] i32: 105 107 109 103 111 101 113 115 114 112 110 108 106 104 102 100
define amdgpu_kernel void @rows_by_a_table(ptr %own.row, ptr %other.row) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %own.row.result = call i32 @llvm.amdgcn.permlane16.i32(i32 -1, i32 %own, i32 u0xfd1b3975, i32 u0x02468ace, i1 false, i1 false)
  call void @put.i32(ptr %own.row, i32 %own.row.result)
  %other.row.result = call i32 @llvm.amdgcn.permlanex16.i32(i32 -1, i32 %own, i32 u0xfd1b3975, i32 u0x02468ace, i1 false, i1 false)
  call void @put.i32(ptr %other.row, i32 %other.row.result)
  ret void
}

; Only the low four bits of the index count.
;; grid = [32]
;; workgroup = [32]
; with gfx1200
; expect %own.row i32: 100 107 114 105 112 103 110 101 108 115 106 113 104 111 102 109
; expect %own.row[16] i32: 116 123 130 121 128 119 126 117 124 131 122 129 120 127 118 125
; expect %other.row i32: 116 123 130 121 128 119 126 117 124 131 122 129 120 127 118 125
; expect %other.row[16] i32: 100 107 114 105 112 103 110 101 108 115 106 113 104 111 102 109
define amdgpu_kernel void @rows_by_an_index(ptr %own.row, ptr %other.row) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %index = mul i32 %lane, 7
  %own.row.result = call i32 @llvm.amdgcn.permlane16.var(i32 -1, i32 %own, i32 %index, i1 false, i1 false)
  call void @put.i32(ptr %own.row, i32 %own.row.result)
  %other.row.result = call i32 @llvm.amdgcn.permlanex16.var(i32 -1, i32 %own, i32 %index, i1 false, i1 false)
  call void @put.i32(ptr %other.row, i32 %other.row.result)
  ret void
}

; Lanes 1 and 3 name inactive lanes, and get the old value, or 0 with bound control.
; with gfx1100
; expect %old i32: 102 -1 100 -1
; expect %zero i32: 102 0 100 0
define amdgpu_kernel void @rows_with_inactive_sources(ptr %old, ptr %zero) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %old.result = call i32 @llvm.amdgcn.permlane16.i32(i32 -1, i32 %own, i32 u0x8092, i32 0, i1 false, i1 false)
  call void @put.i32(ptr %old, i32 %old.result)
  %zero.result = call i32 @llvm.amdgcn.permlane16.i32(i32 -1, i32 %own, i32 u0x8092, i32 0, i1 false, i1 true)
  call void @put.i32(ptr %zero, i32 %zero.result)
  ret void
}

;; grid = [64]
;; workgroup = [64]
; with gfx1100 +wavefrontsize64
; expect %swapped i32: 132 133 134 135 136 137 138 139 140 141 142 143 144 145 146 147
; expect %swapped[16] i32: 148 149 150 151 152 153 154 155 156 157 158 159 160 161 162 163
; expect %swapped[32] i32: 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; expect %swapped[48] i32: 116 117 118 119 120 121 122 123 124 125 126 127 128 129 130 131
define amdgpu_kernel void @halves(ptr %swapped) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %swapped.result = call i32 @llvm.amdgcn.permlane64.i32(i32 %own)
  call void @put.i32(ptr %swapped, i32 %swapped.result)
  ret void
}

; The upper 16 of every 32 lanes of the first operand trade with the lower 16 of the second.
;; grid = [64]
;; workgroup = [64]
; with gfx950
; expect %first i32: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
; expect %first[16] i32: 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; expect %first[32] i32: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
; expect %first[48] i32: 132 133 134 135 136 137 138 139 140 141 142 143 144 145 146 147
; expect %second i32: 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
; expect %second[16] i32: 116 117 118 119 120 121 122 123 124 125 126 127 128 129 130 131
; expect %second[32] i32: 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
; expect %second[48] i32: 148 149 150 151 152 153 154 155 156 157 158 159 160 161 162 163
define amdgpu_kernel void @swap_of_16_lanes(ptr %first, ptr %second) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %pair = call { i32, i32 } @llvm.amdgcn.permlane16.swap(i32 %lane, i32 %own, i1 false, i1 false)
  %first.result = extractvalue { i32, i32 } %pair, 0
  call void @put.i32(ptr %first, i32 %first.result)
  %second.result = extractvalue { i32, i32 } %pair, 1
  call void @put.i32(ptr %second, i32 %second.result)
  ret void
}

; The upper 32 of every 64 lanes of the first operand trade with the lower 32 of the second.
;; grid = [64]
;; workgroup = [64]
; with gfx950
; expect %first i32: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
; expect %first[16] i32: 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
; expect %first[32] i32: 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; expect %first[48] i32: 116 117 118 119 120 121 122 123 124 125 126 127 128 129 130 131
; expect %second i32: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
; expect %second[16] i32: 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
; expect %second[32] i32: 132 133 134 135 136 137 138 139 140 141 142 143 144 145 146 147
; expect %second[48] i32: 148 149 150 151 152 153 154 155 156 157 158 159 160 161 162 163
define amdgpu_kernel void @swap_of_32_lanes(ptr %first, ptr %second) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %lane, 100
  %pair = call { i32, i32 } @llvm.amdgcn.permlane32.swap(i32 %lane, i32 %own, i1 false, i1 false)
  %first.result = extractvalue { i32, i32 } %pair, 0
  call void @put.i32(ptr %first, i32 %first.result)
  %second.result = extractvalue { i32, i32 } %pair, 1
  call void @put.i32(ptr %second, i32 %second.result)
  ret void
}

; `get` and `put` load and store the work-item's own element of an array.

define internal void @put.i32(ptr %array, i32 %value) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr %array, i32 %lane
  store i32 %value, ptr %at
  ret void
}
