	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
	.amdhsa_code_object_version 6
	.text
	.globl	k2012421                        ; -- Begin function k2012421
	.p2align	8
	.type	k2012421,@function
k2012421:                               ; @k2012421
; %bb.0:                                ; %entry
	s_load_dwordx2 s[16:17], s[4:5], 0x0
	s_load_dword s18, s[4:5], 0x8
	s_load_dwordx8 s[8:15], s[4:5], 0x20
	v_mov_b32_e32 v4, 0
	s_waitcnt lgkmcnt(0)
	s_and_b32 s1, s17, 0xff
	s_and_b32 s0, s16, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s18, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s19, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s8, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s8, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s8, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s8, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s4, s0, s1
	s_and_b32 s1, s21, 0xff
	s_and_b32 s0, s20, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s22, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s23, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s9, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s9, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s9, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s9, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s5, s0, s1
	s_and_b32 s1, s25, 0xff
	s_and_b32 s0, s24, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s26, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s27, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s10, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s10, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s10, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s10, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s6, s0, s1
	s_and_b32 s1, s29, 0xff
	s_and_b32 s0, s28, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s30, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s31, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s11, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s11, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s11, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s11, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s7, s0, s1
	s_and_b32 s1, s1, 0xff
	s_and_b32 s0, s0, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s2, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s3, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s12, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s12, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s12, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s12, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s8, s0, s1
	s_and_b32 s1, s5, 0xff
	s_and_b32 s0, s4, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s6, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s7, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s13, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s13, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s13, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s13, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s9, s0, s1
	s_and_b32 s1, s9, 0xff
	s_and_b32 s0, s8, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s10, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s11, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s14, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s14, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s14, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s14, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s10, s0, s1
	s_and_b32 s1, s13, 0xff
	s_and_b32 s0, s12, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s14, 0xff
	s_lshl_b32 s1, s1, 16
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s15, 0xff
	s_lshl_b32 s1, s1, 24
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s15, 0xff
	s_and_b32 s0, s0, 0xffffff00
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s15, 0x80008
	s_lshl_b32 s1, s1, 8
	s_and_b32 s0, s0, 0xffff00ff
	s_or_b32 s0, s0, s1
	s_bfe_u32 s1, s15, 0x80010
	s_lshl_b32 s1, s1, 16
	s_and_b32 s0, s0, 0xff00ffff
	s_or_b32 s0, s0, s1
	s_lshr_b32 s1, s15, 24
	s_lshl_b32 s1, s1, 24
	s_and_b32 s0, s0, 0xffffff
	s_or_b32 s11, s0, s1
	s_and_b32 s1, s1, 0xff
	s_and_b32 s0, s0, 0xff
	s_lshl_b32 s1, s1, 8
	s_or_b32 s0, s0, s1
	s_and_b32 s1, s2, 0xff
	s_and_b32 s2, s3, 0xff
	s_lshl_b32 s2, s2, 8
	s_and_b32 s3, s5, 0xff
	s_or_b32 s1, s1, s2
	s_and_b32 s2, s4, 0xff
	s_lshl_b32 s3, s3, 8
	s_and_b32 s12, s7, 0xff
	s_or_b32 s2, s2, s3
	s_and_b32 s3, s6, 0xff
	s_lshl_b32 s12, s12, 8
	s_and_b32 s13, s9, 0xff
	s_or_b32 s3, s3, s12
	s_and_b32 s12, s8, 0xff
	s_lshl_b32 s13, s13, 8
	s_and_b32 s14, s11, 0xff
	s_or_b32 s12, s12, s13
	s_and_b32 s13, s10, 0xff
	s_lshl_b32 s14, s14, 8
	s_or_b32 s13, s13, s14
	s_and_b32 s15, s13, 0xff
	s_and_b32 s14, s12, 0xff
	s_lshl_b32 s15, s15, 8
	s_or_b32 s14, s14, s15
	s_and_b32 s15, s14, 0xff
	s_lshl_b32 s1, s1, 16
	s_and_b32 s19, s15, 0xff
	s_or_b32 s0, s0, s1
	s_lshl_b32 s1, s3, 16
	s_lshl_b32 s19, s19, 8
	s_or_b32 s1, s2, s1
	s_lshl_b32 s2, s13, 16
	s_or_b32 s15, s15, s19
	s_or_b32 s2, s12, s2
	s_lshr_b32 s12, s18, 4
	s_lshl_b32 s3, s15, 16
	s_lshl_b32 m0, s12, 1
	s_or_b32 s3, s14, s3
	s_movrels_b64 s[12:13], s[0:1]
	s_movrels_b64 s[14:15], s[2:3]
	v_mov_b64_e32 v[0:1], s[12:13]
	v_mov_b64_e32 v[2:3], s[14:15]
	global_store_dwordx4 v4, v[0:3], s[16:17]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel k2012421
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 320
		.amdhsa_user_sgpr_count 8
		.amdhsa_user_sgpr_dispatch_ptr 1
		.amdhsa_user_sgpr_queue_ptr 1
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 1
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 1
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 2
		.amdhsa_next_free_vgpr 5
		.amdhsa_next_free_sgpr 32
		.amdhsa_accum_offset 8
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	k2012421, .Lfunc_end0-k2012421
                                        ; -- End function
	.set k2012421.num_vgpr, 5
	.set k2012421.num_agpr, 0
	.set k2012421.numbered_sgpr, 32
	.set k2012421.num_named_barrier, 0
	.set k2012421.private_seg_size, 0
	.set k2012421.uses_vcc, 0
	.set k2012421.uses_flat_scratch, 0
	.set k2012421.has_dyn_sized_stack, 0
	.set k2012421.has_recursion, 0
	.set k2012421.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 1444
; TotalNumSgprs: 38
; NumVgprs: 5
; NumAgprs: 0
; TotalNumVgprs: 5
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 4
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 38
; NumVGPRsForWavesPerEU: 5
; AccumOffset: 8
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 8
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 1
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 2
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 1
; COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT: 0
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .name:           out
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .name:           a5
        .offset:         8
        .size:           4
        .value_kind:     by_value
      - .name:           a3
        .offset:         32
        .size:           32
        .value_kind:     by_value
      - .offset:         64
        .size:           4
        .value_kind:     hidden_block_count_x
      - .offset:         68
        .size:           4
        .value_kind:     hidden_block_count_y
      - .offset:         72
        .size:           4
        .value_kind:     hidden_block_count_z
      - .offset:         76
        .size:           2
        .value_kind:     hidden_group_size_x
      - .offset:         78
        .size:           2
        .value_kind:     hidden_group_size_y
      - .offset:         80
        .size:           2
        .value_kind:     hidden_group_size_z
      - .offset:         82
        .size:           2
        .value_kind:     hidden_remainder_x
      - .offset:         84
        .size:           2
        .value_kind:     hidden_remainder_y
      - .offset:         86
        .size:           2
        .value_kind:     hidden_remainder_z
      - .offset:         104
        .size:           8
        .value_kind:     hidden_global_offset_x
      - .offset:         112
        .size:           8
        .value_kind:     hidden_global_offset_y
      - .offset:         120
        .size:           8
        .value_kind:     hidden_global_offset_z
      - .offset:         128
        .size:           2
        .value_kind:     hidden_grid_dims
      - .offset:         144
        .size:           8
        .value_kind:     hidden_hostcall_buffer
      - .offset:         152
        .size:           8
        .value_kind:     hidden_multigrid_sync_arg
      - .offset:         160
        .size:           8
        .value_kind:     hidden_heap_v1
      - .offset:         168
        .size:           8
        .value_kind:     hidden_default_queue
      - .offset:         176
        .size:           8
        .value_kind:     hidden_completion_action
      - .offset:         264
        .size:           8
        .value_kind:     hidden_queue_ptr
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 32
    .kernarg_segment_size: 320
    .max_flat_workgroup_size: 1024
    .name:           k2012421
    .private_segment_fixed_size: 0
    .sgpr_count:     38
    .sgpr_spill_count: 0
    .symbol:         k2012421.kd
    .uses_dynamic_stack: false
    .vgpr_count:     5
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
