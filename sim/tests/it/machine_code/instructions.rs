//! What only machine code has: encodings, modifiers, flags, masks and jumps.

use amdsim_sim::Ending;

use super::Snippet;

/// Each of `cases` has instructions, with `|` between them, and the `v1` of the first lanes.
#[track_caller]
fn assert_values(processor: &str, cases: &[(&str, &[u32])]) {
    for (body, expected) in cases {
        let lines = body.replace(" | ", "\n");
        let found = Snippet::new(processor, 32, &lines).values();
        assert_eq!(&found[..expected.len()], *expected, "{body}");
    }
}

#[test]
fn scalar_flags() {
    assert_values(
        "gfx900",
        &[
            ("s_add_u32 s5, -1, 2 | s_addc_u32 s5, 10, 0 | v_mov_b32 v1, s5", &[11]),
            ("s_add_i32 s5, 0x7fffffff, 1 | s_cselect_b32 s5, 3, 4 | v_mov_b32 v1, s5", &[3]),
            ("s_and_b32 s5, 1, 2 | s_cselect_b32 s5, 3, 4 | v_mov_b32 v1, s5", &[4]),
            (
                "s_cmp_eq_u32 0, 0 | s_mul_i32 s5, 0, 0 | s_cselect_b32 s5, 3, 4 | v_mov_b32 v1, s5",
                &[3],
            ),
            ("s_movk_i32 s5, 0x8000 | v_mov_b32 v1, s5", &[0xffff_8000]),
            ("s_mov_b32 s5, 0xf00 | s_bfe_i32 s5, s5, 0x40008 | v_mov_b32 v1, s5", &[u32::MAX]),
        ],
    );
}

#[test]
fn carries_and_masks() {
    assert_values(
        "gfx900",
        &[
            ("v_add_co_u32 v2, vcc, -2, v0 | v_addc_co_u32 v1, vcc, 0, v0, vcc", &[0, 1, 3, 4]),
            ("v_cmp_gt_u32 vcc, 99, v0 | v_mov_b32 v1, vcc_hi", &[0]),
            (
                "v_mov_b32 v1, 7 | v_cmpx_eq_u32 vcc, 1, v0 | v_mov_b32 v1, 9 | s_mov_b64 exec, 7",
                &[7, 9, 7],
            ),
            (
                "s_mov_b64 exec, 4 | v_readfirstlane_b32 s5, v0 | s_mov_b64 exec, 3 | v_mov_b32 v1, s5",
                &[2, 2],
            ),
            (
                "v_mov_b32 v1, 0 | s_mov_b64 exec, 0 | v_writelane_b32 v1, 5, 1 | s_mov_b64 exec, 3",
                &[0, 5],
            ),
        ],
    );
}

#[test]
fn float_modifiers() {
    let bits = |value: f32| [value.to_bits()];
    assert_values(
        "gfx900",
        &[
            ("v_mov_b32 v2, -2.0 | v_add_f32_e64 v1, -|v2|, 0.5", &bits(-1.5)),
            ("v_add_f32_e64 v1, 1.0, 0.5 clamp", &bits(1.0)),
            ("v_mov_b32 v2, 0x7fc00000 | v_add_f32_e64 v1, v2, 0.5 clamp", &bits(0.0)),
            ("v_mov_b32 v2, -1 | v_add_u32_e64 v1, v2, 5 clamp", &[u32::MAX]),
            ("v_mov_b32 v2, 0x7f800001 | v_fract_f32 v1, v2", &[0x7fc0_0001]),
        ],
    );
}

#[test]
fn scaled_conversions() {
    let given = |body| format!("v_mov_b32 v1, 0xaaaabbbb | v_mov_b32 v2, 0x40c83807 | {body}");
    let cases = [
        // Only the exponent of the scale counts.
        ("v_mov_b32 v3, -7.0 | v_cvt_scalef32_f32_fp8 v1, v2, v3 op_sel:[1,0,0]", 4f32.to_bits()),
        ("v_cvt_scalef32_f16_fp8 v1, v2, 0.5 op_sel:[0,1,1]", 0xc000_bbbb),
        ("v_cvt_scalef32_pk_f16_fp4 v1, v2, 1.0 op_sel:[0,1,0]", 0xc000_8000),
        ("v_cvt_scalef32_pk_fp8_f32 v1, 4.0, -1.0, 2.0 op_sel:[0,0,0,1]", 0xb040_bbbb),
        ("v_cvt_scalef32_pk_fp4_f32 v1, 4.0, -1.0, 0.5 op_sel:[0,0,1,0]", 0xaaaa_c7bb),
    ];
    for (body, expected) in cases {
        assert_values("gfx950", &[(&given(body), &[expected])]);
    }
}

#[test]
fn parts_of_registers() {
    let given = "v_mov_b32 v1, 0xaaaabbbb | v_mov_b32 v2, 0x0102ff04 | ";
    let after = |processor, body, expected| {
        assert_values(processor, &[(&format!("{given}{body}"), &[expected])])
    };
    after(
        "gfx900",
        "v_mov_b32_sdwa v1, sext(v2) dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1",
        0xffff_bbbb,
    );
    after(
        "gfx900",
        "v_mov_b32_sdwa v1, v2 dst_sel:BYTE_1 dst_unused:UNUSED_PAD src0_sel:BYTE_3",
        0x100,
    );
    after("gfx900", "v_pk_add_u16 v1, v2, v2 op_sel:[1,0] op_sel_hi:[1,1]", 0x0204_0006);
    after("gfx900", "v_perm_b32 v1, v1, v2, 0x0c0d0600", 0x00ff_aa04);
    // gfx9 clears the other half, and later processors keep it.
    after("gfx900", "v_add_u16 v1, 1, v2", 0x0000_ff05);
    after("gfx1030", "v_add_nc_u16 v1, 1, v2", 0xaaaa_ff05);
    after("gfx1100", "v_add_nc_u16 v1.h, v2.h, 1", 0x0103_bbbb);
    after("gfx900", "ds_write_b32 v20, v2 | ds_read_u16_d16_hi v1, v20", 0xff04_bbbb);
}

#[test]
fn data_parallel_primitives() {
    assert_values(
        "gfx900",
        &[
            (
                "v_mov_b32_dpp v1, v0 quad_perm:[3,2,1,0] row_mask:0xf bank_mask:0xf",
                &[3, 2, 1, 0, 7],
            ),
            (
                "v_mov_b32 v1, 9 | v_add_u32_dpp v1, v0, v0 row_shr:1 row_mask:0xf bank_mask:0xf",
                &[9, 1, 3],
            ),
            (
                "v_mov_b32 v1, 9 | v_add_u32_dpp v1, v0, v0 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1",
                &[0, 1, 3],
            ),
            (
                "v_mov_b32 v1, 9 | v_mov_b32_dpp v1, v0 row_mirror row_mask:0xf bank_mask:0x2",
                &[9, 9, 9, 9, 11],
            ),
        ],
    );
    assert_values(
        "gfx1100",
        &[("v_mov_b32_dpp v1, v0 dpp8:[7,7,0,1,2,3,4,5]", &[7, 7, 0, 1, 2, 3, 4, 5, 15])],
    );
}

#[test]
fn both_halves_of_a_dual_instruction_read_before_either_writes() {
    let swap = "v_mov_b32 v1, 5 | v_mov_b32 v2, 8 | v_dual_mov_b32 v2, v1 :: v_dual_mov_b32 v1, v2";
    assert_values("gfx1100", &[(swap, &[8])]);
}

#[test]
fn jumps_and_calls() {
    let call = "s_getpc_b64 s[6:7] | s_add_u32 s6, s6, twice@rel32@lo+4 | s_addc_u32 s7, s7, twice@rel32@hi+12 | \
        s_swappc_b64 s[8:9], s[6:7] | s_branch .Lend | twice: | v_add_u32 v1, v0, v0 | s_setpc_b64 s[8:9] | .Lend:";
    let count = "s_mov_b32 s5, 0 | .Lagain: | s_add_u32 s5, s5, 3 | s_cmp_lt_u32 s5, 10 | s_cbranch_scc1 .Lagain | v_mov_b32 v1, s5";
    assert_values("gfx900", &[(call, &[0, 2, 4]), (count, &[12])]);
}

#[test]
fn a_change_of_the_mode_takes_effect() {
    assert_values(
        "gfx1030",
        &[
            ("s_denorm_mode 15 | v_add_f32 v1, 1, 2", &[3]),
            ("s_denorm_mode 12 | v_add_f32 v1, 1, 2", &[0]),
            (
                "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 2 | v_add_f32 v1, 1.0, -1e-20",
                &[0x3f7f_ffff],
            ),
        ],
    );
}

#[test]
fn an_unknown_instruction_is_named_when_a_wave_reaches_it() {
    let ending = Snippet::new("gfx900", 1, "v_imagined_b32 v1, v0").outcome().ending;
    assert!(matches!(ending, Ending::Unsupported { what, .. } if what == "v_imagined_b32"));
    assert_values(
        "gfx900",
        &[("s_branch .Lon | v_imagined_b32 v1, v0 | .Lon: | v_mov_b32 v1, 4", &[4])],
    );
}
