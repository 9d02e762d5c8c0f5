//! Campaigns on all of `llc`, and their reports.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::Desk;

/// Writes an `llc` that logs its flags and edits the code of llc-22 with `sed`.
fn patched_llc(desk: &Desk, edit: &str) {
    desk.write(
        "llc",
        format!("#!/bin/bash\nset -o pipefail\necho \"$@\" >>runs\nllc-22 \"$@\" | sed '{edit}'\n"),
    );
    fs::set_permissions(desk.path("llc"), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
#[ignore = "needs llc-22"]
fn a_baseline_leaves_only_what_the_patch_brought() {
    let desk = Desk::new();
    let fuzz = "fuzz pipeline=llc --llc ./llc --baseline-llc llc-22 --mcpu gfx942 --format json";
    patched_llc(&desk, "");
    let same = desk
        .run(&format!("{fuzz} --profile masks --kernels 16 -o same -- -global-isel -O2"))
        .exits(0)
        .json();
    assert!(same["verdicts"]["in_baseline"].as_u64() > Some(0), "{same}");

    patched_llc(&desk, "s/v_xor_b32/v_or_b32/");
    let patched = desk
        .run(&format!("{fuzz} --profile bits --seed 3 --kernels 1 -o patched -- -global-isel -O2"))
        .exits(1)
        .json();
    for finding in patched["findings"].as_array().unwrap() {
        let dir = finding["dir"].as_str().unwrap();
        assert_eq!(finding["stage"], "machine");
        desk.run(&format!("check pipeline=llc {dir}/before.ll --launch {dir}/launch.toml --llc llc-22 -- -global-isel")).exits(0);
    }
}

#[test]
#[ignore = "needs llc-22"]
fn a_campaign_varies_what_the_user_leaves_open() {
    let runs = |rest: &str| {
        let desk = Desk::new();
        patched_llc(&desk, "");
        desk.write("k.ll", "define i32 @f(i32 %a) {\n %b = add i32 %a, 1\n ret i32 %b\n}\n");
        desk.run(&format!("fuzz pipeline=llc k.ll --llc ./llc --kernels 24 -o f {rest}"))
            .exits(0)
            .says("forms of instructions");
        desk.read("runs")
    };
    let open = runs("");
    assert!(["-O0", "-O3", "-global-isel"].iter().all(|flag| open.contains(flag)), "{open}");
    let fixed = runs("-- -O2");
    assert!(!fixed.contains("-O0") && fixed.contains("-global-isel"), "{fixed}");
}

#[test]
#[ignore = "needs llc-15, llc-22 and FileCheck-22"]
fn a_report_can_be_followed_without_amdsim() {
    let desk = Desk::new();
    desk.copy("fuzz/findings/isel-select-minimum/before.ll", "");
    desk.run("reduce pipeline=llc before.ll --llc llc-22 -o bug")
        .exits(1)
        .says("llvm/llvm-project#93414");
    let report = desk.read("bug/report.md");
    for part in [
        "# [AMDGPU] ",
        "LLVM version 22.",
        "Oldest installed version with the fault: `llc-1",
        "it should leave",
        " ; = ",
    ] {
        assert!(report.contains(part), "{part} is not in\n{report}");
    }

    let command = report.lines().find(|line| line.starts_with("llc-22 ")).unwrap();
    let words = shlex::split(command).unwrap();
    let code =
        desk.program(&words[0]).args(&words[1..]).current_dir(desk.path("bug")).unwrap().stdout;
    let file_check =
        |code: &[u8]| desk.program("FileCheck-22").arg("bug/test.ll").write_stdin(code).assert();
    file_check(&code).success();
    let fixed = desk
        .program(&words[0])
        .args(&words[1..])
        .arg("-global-isel")
        .current_dir(desk.path("bug"))
        .unwrap()
        .stdout;
    file_check(&fixed).failure();
}

#[test]
#[ignore = "needs llc-22"]
fn a_campaign_names_what_is_not_modelled() {
    Desk::new()
        .run("fuzz pipeline=llc --llc llc-22 --mcpu gfx803 --profile bits --kernels 4 -o f")
        .exits(3)
        .says("unsupported in 4 kernels: ");
}
