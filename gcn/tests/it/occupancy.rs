//! Occupancy against recorded figures of llc 22, and figures worked out on paper.

use amdsim_gcn::occupancy::{self, Limit, Usage};
use amdsim_gcn::{LaunchBounds, Processor, Target, WavesPerEu};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::support::{random, target};

#[derive(Debug, serde::Deserialize)]
struct Row {
    mcpu: String,
    wave_size: u32,
    min_workgroup: u32,
    max_workgroup: u32,
    lds_bytes: u64,
    vgprs: u32,
    agprs: u32,
    sgprs: u32,
    occupancy: u32,
    cu_mode: Option<u8>,
    min_waves_per_eu: Option<u32>,
    max_waves_per_eu: Option<u32>,
}

/// Checks every row, and returns their number.
fn check_rows(text: &str) -> usize {
    let rows: Vec<Row> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect();
    for row in &rows {
        let mode = if row.cu_mode == Some(1) { "+cumode" } else { "" };
        let features = format!("+wavefrontsize{},{mode}", row.wave_size);
        let target = target(&row.mcpu).with_features(&features).unwrap();
        let mut bounds = LaunchBounds::workgroups(row.min_workgroup, row.max_workgroup);
        bounds.waves_per_eu =
            row.min_waves_per_eu.map(|min| WavesPerEu { min, max: row.max_waves_per_eu });
        let Row { lds_bytes: lds, vgprs, agprs, sgprs, .. } = *row;
        let usage = Usage { lds, dynamic_lds: 0, vgprs, agprs, sgprs };
        assert_eq!(occupancy::llc(&target, &bounds, &usage).waves, row.occupancy, "{row:?}");
    }
    rows.len()
}

#[test]
fn matches_every_recorded_figure() {
    assert_eq!(check_rows(include_str!("../occupancy/occupancy.csv")), 3067);
    assert_eq!(check_rows(include_str!("../occupancy/occupancy-attrs.csv")), 980);
}

/// llc's waves, and the launch's waves and limits.
fn both(mcpu: &str, bounds: LaunchBounds, workgroup: u32, usage: Usage) -> (u32, u32, Vec<Limit>) {
    let launch = occupancy::launch(&target(mcpu), &bounds, workgroup, &usage);
    (occupancy::llc(&target(mcpu), &bounds, &usage).waves, launch.waves, launch.limits)
}

#[test]
fn a_launch_differs_from_llc() {
    let any = LaunchBounds::default();
    let none = Usage::default();
    let lds = |lds| Usage { lds, ..none };
    let vgprs = |vgprs| Usage { vgprs, ..none };
    let exactly = |size| LaunchBounds::workgroups(size, size);
    assert_eq!(both("gfx942", any, 256, none), (8, 8, vec![]));
    assert_eq!(both("gfx942", exactly(256), 256, lds(13107)), (5, 4, vec![Limit::Lds]));
    assert_eq!(both("gfx942", any, 64, lds(32768)), (8, 1, vec![Limit::Lds]));
    assert_eq!(both("gfx942", any, 1024, vgprs(72)), (7, 4, vec![Limit::Vgprs]));
    assert_eq!(both("gfx900", exactly(1024), 1024, vgprs(200)), (1, 0, vec![Limit::Vgprs]));
    assert_eq!(both("gfx900", exactly(128), 128, none), (8, 8, vec![Limit::GroupSize]));
    let dynamic = Usage { lds: 1024, dynamic_lds: 31744, ..none };
    assert_eq!(both("gfx942", exactly(256), 256, dynamic), (8, 2, vec![Limit::Lds]));
    let tie = Usage { lds: 16384, vgprs: 128, ..none };
    assert_eq!(both("gfx942", exactly(256), 256, tie), (4, 4, vec![Limit::Lds, Limit::Vgprs]));
}

#[test]
fn what_cannot_launch_gets_no_waves() {
    let any = LaunchBounds::default();
    let none = Usage::default();
    // The WGP has 128 KiB, but one group can have only half.
    assert_eq!(both("gfx1100", any, 64, Usage { lds: 65537, ..none }).1, 0);
    assert_eq!(both("gfx1100", any, 64, Usage { vgprs: 257, ..none }).1, 0);
    assert_eq!(both("gfx942", any, 1025, none), (8, 0, vec![Limit::GroupSize]));
    let absurd =
        Usage { lds: u64::MAX, dynamic_lds: 1, vgprs: u32::MAX, agprs: 9, sgprs: u32::MAX };
    assert_eq!(both("gfx942", any, u32::MAX, absurd).1, 0);
}

#[test]
fn budgets() {
    let groups_of_256 = LaunchBounds::workgroups(256, 256);
    assert_eq!(occupancy::lds_budget(&target("gfx942"), &groups_of_256, 5), Some(13107));
    assert_eq!(occupancy::lds_budget(&target("gfx942"), &groups_of_256, 9), None);
    assert_eq!(occupancy::lds_budget(&target("gfx1100"), &groups_of_256, 1), Some(65536));
    assert_eq!(occupancy::launch_lds_budget(&target("gfx942"), 256, 5), Some(12800));
    assert_eq!(occupancy::vgpr_budget(&target("gfx942"), 7), 72);
    assert_eq!(occupancy::vgpr_budget(&target("gfx1100"), 16), 96);
    assert_eq!(occupancy::vgpr_budget(&target("gfx1100"), 1), 256);
    assert_eq!(occupancy::waves_per_eu(&target("gfx900"), &LaunchBounds::default(), 0), (4, 10));
}

#[test]
fn savings_are_enough_and_no_more() {
    let mut random = random();
    let mut advised = 0;
    for _ in 0..3000 {
        let target = Target::new(Processor::all().choose(&mut random).unwrap());
        let size = random.random_range(1..=1024);
        let bounds = LaunchBounds::workgroups(size, size);
        let usage = Usage {
            lds: random.random_range(0..70_000) >> random.random_range(0..6),
            vgprs: random.random_range(0..=256) >> random.random_range(0..3),
            sgprs: random.random_range(0..=104),
            ..Usage::default()
        };
        let is_launch = random.random();
        let figure = |usage: Usage| {
            if is_launch {
                occupancy::launch(&target, &bounds, size, &usage)
            } else {
                occupancy::llc(&target, &bounds, &usage)
            }
        };
        let now = figure(usage);
        let Some(savings) = now.to_gain_a_wave else {
            assert_eq!(figure(Usage::default()).waves, now.waves, "{target:?} {size} {usage:?}");
            continue;
        };
        advised += 1;
        let lean = Usage {
            lds: usage.lds - savings.lds,
            vgprs: usage.vgprs - savings.vgprs,
            sgprs: usage.sgprs - savings.sgprs,
            ..usage
        };
        assert!(savings.waves > now.waves);
        assert_eq!(figure(lean).waves, savings.waves);
        // llc's figure takes no account of the limit on one group's LDS.
        let at_limit = lean.lds == target.processor.lds_per_group;
        for (saved, almost) in [
            (savings.lds > 0 && !at_limit, Usage { lds: lean.lds + 1, ..lean }),
            (savings.vgprs > 0, Usage { vgprs: lean.vgprs + 1, ..lean }),
            (savings.sgprs > 0, Usage { sgprs: lean.sgprs + 1, ..lean }),
        ] {
            assert!(!saved || figure(almost).waves <= now.waves, "{target:?} {size} {usage:?}");
        }
    }
    assert!(advised > 1000);
}
