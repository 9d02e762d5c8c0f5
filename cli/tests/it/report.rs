//! What `amdsim report` finds, with no LLVM.

use crate::support::Desk;

/// 20 bytes for each of up to 256 work-items is 5,120 of LDS. Of 65,536, that leaves room for 12
/// groups: 12 waves on each of 4 SIMDs if the groups are full, but only 3 if they have one wave.
const TO_LDS: &str = "report 'pass=promote-alloca<no-vector>' lookup.ll";

#[test]
fn a_launch_can_lose_waves_that_llc_still_prints() {
    let ran = Desk::new().run(&format!("{TO_LDS} --launch lookup.toml --format json")).exits(0);
    let result = ran.result();
    let both = |field: &str| ["before", "after"].map(|side| result[side][field].as_u64().unwrap());
    assert_eq!(both("lds"), [0, 5120]);
    assert_eq!(both("occupancy"), [8, 8]);
    assert_eq!(both("launch_occupancy"), [8, 3]);
    assert_eq!(result["after"]["launch_limits"][0], "lds");
    assert_eq!(ran.json()["occupancy_regressions"], 1);

    // Each of 16 waves stores 4 entries and loads 1.
    let counted =
        |field: &str| ["before", "after"].map(|side| result[side]["counters"][field].clone());
    assert_eq!(counted("scratch_accesses"), [80, 0]);
    assert_eq!(counted("lds_accesses"), [0, 80]);
}

#[test]
fn fail_on_occupancy_fails_only_when_waves_are_lost() {
    let desk = Desk::new();
    desk.run(&format!("{TO_LDS} --fail-on occupancy")).exits(0).says("occupancy stays the same");
    let ran = desk.run(&format!("{TO_LDS} --fail-on occupancy --launch lookup.toml"));
    ran.exits(1).says("occupancy falls in 1 kernel");
}

#[test]
fn dynamic_lds_counts_for_the_launch_alone() {
    let desk = Desk::new();
    desk.write(
        "open.ll",
        desk.read("reverse.ll").replace(
            "internal addrspace(3) global [128 x i32] poison",
            "external addrspace(3) global [0 x i32]",
        ),
    );
    desk.write("big.toml", "dynamic_lds = 32768");
    desk.run("report open.ll").exits(0).says("? is dynamic LDS");
    let side =
        &desk.run("report open.ll --launch big.toml --format json").exits(0).result()["before"];
    assert_eq!(
        [&side["dynamic_lds"], &side["occupancy"], &side["launch_occupancy"]],
        [32768, 8, 1]
    );
}

#[test]
fn each_processor_gets_a_row() {
    let json =
        Desk::new().run("report lookup.ll --mcpu gfx900,gfx1100 --format json").exits(0).json();
    let rows = json["results"].as_array().unwrap().iter();
    let rows: Vec<_> =
        rows.map(|row| format!("{} {}", row["mcpu"], row["before"]["occupancy"])).collect();
    assert_eq!(rows, [r#""gfx900" 10"#, r#""gfx1100" 16"#]);
}

#[test]
fn the_calculator_says_what_must_go() {
    let desk = Desk::new();
    let command = "occupancy --mcpu gfx942 --workgroup 256 --lds 13107";
    let json = desk.run(&format!("{command} --format json")).exits(0).json();
    assert_eq!([&json["llc"], &json["launch"]], [5, 4]);
    desk.run(command).says("give up 307 bytes of LDS for 5 waves");
    desk.run("occupancy --workgroup 16x16 --vgprs 72").says("give up 8 VGPRs for 8 waves");
    desk.run("occupancy --workgroup 64 --lds 70000").says("no work-group fits");
    desk.run("occupancy --workgroup 2000").exits(2).says("1 to 1024");
}
