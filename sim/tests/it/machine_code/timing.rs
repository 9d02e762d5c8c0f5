//! The faults that change no value: missing waits, hazards, and registers that the descriptor lacks.

use amdsim_sim::{Ending, FaultKind};

use super::Snippet;

/// The fault of these instructions, which have `|` between them.
fn fault_of(processor: &str, body: &str) -> Option<(FaultKind, String)> {
    let lines = body.replace(" | ", "\n");
    let mut snippet = Snippet::new(processor, 32, &lines);
    snippet.tolerate = &[];
    match snippet.outcome().ending {
        Ending::Finished => None,
        Ending::Fault(fault) => Some((fault.kind, fault.detail)),
        other => panic!("{body}: {other:?}"),
    }
}

/// Each of `cases` has instructions with a `?`, what is too little in its place, and what is enough.
#[track_caller]
fn assert_needs(kind: FaultKind, processor: &str, cases: &[(&str, &str, &str)]) {
    for (body, too_little, enough) in cases {
        let found = fault_of(processor, &body.replace('?', too_little));
        assert_eq!(found.map(|fault| fault.0), Some(kind), "{body} with {too_little}");
        assert_eq!(fault_of(processor, &body.replace('?', enough)), None, "{body} with {enough}");
    }
}

const LOAD: &str = "global_load_dword v1, v20, s[20:21]";

#[test]
fn a_load_is_waited_for_in_its_own_counter_and_order() {
    let then = |rest: &str| format!("{LOAD} | {rest} | ? | v_not_b32 v1, v1");
    assert_needs(
        FaultKind::MissingWait,
        "gfx900",
        &[
            (&then(""), "s_waitcnt lgkmcnt(0)", "s_waitcnt vmcnt(0)"),
            (&then(""), "s_waitcnt 0xf71", "s_waitcnt 0xf70"),
            (
                &then("global_store_dword v20, v0, s[20:21]"),
                "s_waitcnt vmcnt(2)",
                "s_waitcnt vmcnt(1)",
            ),
            (&then("s_branch .Lon | s_nop 0 | .Lon:"), "", "s_waitcnt vmcnt(0)"),
            (
                "ds_read_b32 v1, v20 | ds_write_b32 v20, v0 | ? | v_mov_b32 v1, 0",
                "",
                "s_waitcnt lgkmcnt(1)",
            ),
            (
                "s_load_dword s5, s[0:1], 0 | s_load_dword s6, s[0:1], 0 | ? | s_not_b32 s7, s5",
                "s_waitcnt lgkmcnt(1)",
                "s_waitcnt lgkmcnt(0)",
            ),
        ],
    );
    // Stores have a counter of their own here.
    let store = then("global_store_dword v20, v0, s[20:21]");
    assert_needs(
        FaultKind::MissingWait,
        "gfx1030",
        &[(&store, "s_waitcnt vmcnt(1)", "s_waitcnt vmcnt(0)")],
    );
    assert_needs(
        FaultKind::MissingWait,
        "gfx1201",
        &[(&then(""), "s_wait_loadcnt_dscnt 0x100", "s_wait_loadcnt 0")],
    );
}

#[test]
fn a_load_may_overwrite_another_before_gfx12() {
    let twice = format!("{LOAD} | {LOAD}");
    assert_eq!(fault_of("gfx1100", &twice), None);
    assert_eq!(fault_of("gfx1201", &twice).unwrap().0, FaultKind::MissingWait);
}

#[test]
fn half_of_a_register_is_pending_alone() {
    let body = "global_load_d16_hi_b16 v1, v20, s[20:21] | v_mov_b16 v2.l, ?";
    assert_needs(FaultKind::MissingWait, "gfx1100", &[(body, "v1.h", "v1.l")]);
}

#[test]
fn a_flat_load_is_waited_for_where_it_goes() {
    let body = "s_mov_b64 s[4:5], src_shared_base | v_mov_b32 v2, v20 | v_mov_b32 v3, s5 | \
        flat_load_dword v1, v[2:3] | ? | v_not_b32 v1, v1";
    assert_needs(
        FaultKind::MissingWait,
        "gfx900",
        &[(body, "s_waitcnt vmcnt(0)", "s_waitcnt lgkmcnt(0)")],
    );
}

#[test]
fn a_load_into_lds_makes_its_bytes_pending() {
    let start = "s_mov_b32 m0, 0 | s_nop 0 | global_load_lds_dword v20, s[20:21]";
    assert_needs(
        FaultKind::MissingWait,
        "gfx942",
        &[
            (
                &format!("{start} | ? | ds_read_b32 v1, v20"),
                "s_waitcnt lgkmcnt(0)",
                "s_waitcnt vmcnt(0)",
            ),
            (&format!("{start} | ds_read_b32 v1, v20 offset:?"), "124", "128"),
        ],
    );
}

#[test]
fn wait_states_of_gfx9() {
    let dpp = "v_mov_b32 v2, v0 | ? | v_mov_b32_dpp v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf";
    assert_needs(
        FaultKind::Hazard,
        "gfx900",
        &[
            (dpp, "s_nop 0", "s_nop 1"),
            (
                dpp,
                "s_branch .Lon | s_nop 7 | .Lon:",
                "s_cmp_eq_u32 0, 1 | s_cbranch_scc1 .Lon | .Lon:",
            ),
            ("v_readfirstlane_b32 s5, v0 | ? | v_readlane_b32 s6, v0, s5", "s_nop 2", "s_nop 3"),
            ("v_cmp_eq_u32 vcc, 0, v0 | ? | v_div_fmas_f32 v1, v0, v0, v0", "s_nop 2", "s_nop 3"),
            (
                "v_mov_b32 v2, s20 | v_readfirstlane_b32 s20, v2 | ? | global_load_dword v1, v20, s[20:21]",
                "s_nop 3",
                "s_nop 4",
            ),
        ],
    );
    let root = "v_sqrt_f32 v2, v0 | ? | v_not_b32 v1, v2";
    assert_eq!(fault_of("gfx900", &root.replace('?', "")), None);
    assert_needs(FaultKind::Hazard, "gfx942", &[(root, "", "s_nop 0")]);
    assert_needs(FaultKind::Hazard, "gfx1100", &[(root, "s_nop 7", "s_waitcnt_depctr 0xfff")]);
}

#[test]
fn a_hazard_on_a_path_that_is_not_taken_is_no_fault() {
    let body = "s_cmp_eq_u32 0, ? | v_mov_b32 v2, v0 | s_cbranch_scc1 .Lon | s_nop 1 | \
        .Lon: v_mov_b32_dpp v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf";
    assert_needs(FaultKind::Hazard, "gfx900", &[(body, "0", "1")]);
}

#[test]
fn a_matrix_result_takes_its_passes() {
    let body = "v_mfma_f32_16x16x16_f16 v[4:7], v[8:9], v[8:9], 0 | ? | v_mov_b32 v1, v7";
    assert_needs(FaultKind::Hazard, "gfx942", &[(body, "s_nop 5", "s_nop 6")]);
    assert_needs(FaultKind::Hazard, "gfx950", &[(body, "s_nop 6", "s_nop 7")]);
}

#[test]
fn a_scaled_matrix_instruction_is_slower_on_bytes() {
    let on = |formats: &str| {
        format!(
            "v_mfma_scale_f32_16x16x128_f8f6f4 v[4:7], v[8:15], v[8:15], 0, v0, v0 {formats} | ? | \
             v_mov_b32 v1, v7"
        )
    };
    let cases =
        [(&*on("cbsz:2 blgp:4"), "s_nop 6", "s_nop 7"), (&*on("blgp:4"), "s_nop 10", "s_nop 11")];
    assert_needs(FaultKind::Hazard, "gfx950", &cases);
}

#[test]
fn a_taken_branch_counts_for_the_jump_behind_it() {
    let body = "s_cmp_eq_u32 0, 0 | v_mov_b32 v2, v0 | s_cbranch_scc1 .Lon | ? | s_nop 1 | \
        .Lon: v_mov_b32_dpp v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf";
    assert_needs(FaultKind::Hazard, "gfx900", &[(body, "s_nop 0", "s_branch .Lon")]);
}

#[test]
fn the_descriptor_bounds_the_registers() {
    let cases = [("v_mov_b32 ?, 0", "v32", "v31"), ("s_mov_b64 ?, 0", "s[32:33]", "s[30:31]")];
    assert_needs(FaultKind::OutOfBounds, "gfx900", &cases);
    let (_, detail) = fault_of("gfx900", "v_mov_b32 v40, 0").unwrap();
    assert_eq!(detail, "v40 lies past the 32 VGPRs that the kernel's descriptor states");
}
