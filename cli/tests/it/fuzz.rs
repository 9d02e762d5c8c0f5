//! `gen`, `fuzz`, `reduce` and `--generated`. Where no LLVM is needed, `sed` and `awk` play
//! compilers with known bugs.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::{BINARY, Desk};

/// Makes signed division unsigned.
const BREAKS_DIVISION: &str = "--profile division --cmd 'sed s/sdiv/udiv/'";
const GIVES_UP_ON_SREM: &str = r#"--cmd "awk '/ srem /{exit 3} {print}'""#;

fn dirs(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|one| one["dir"].as_str().unwrap()).collect()
}

fn replay(dir: &str) -> String {
    format!("check {dir}/before.ll {dir}/after.ll --launch {dir}/launch.toml --format json")
}

#[test]
fn a_seed_names_one_kernel_and_check_takes_it() {
    let desk = Desk::new();
    let kernel = desk.run("gen --seed 5 --profile private").exits(0).out;
    assert_ne!(kernel, desk.run("gen --seed 6 --profile private").out);
    desk.write("k.ll", kernel);
    let from_file = desk.run("check pass=promote-alloca k.ll --format json").result();
    let generated = desk.run("check pass=promote-alloca --generated 1 --from 5 --format json");
    for field in ["function", "verdict", "launches"] {
        assert_eq!(generated.result()[field], from_file[field]);
    }
    desk.run("gen --profile privat").exits(2).says("did you mean `private`?");
    desk.run("check pass=promote-alloca k.ll --profile lds").exits(2).says("--generated");
}

#[test]
fn a_report_of_generated_kernels_has_verdicts_and_occupancy() {
    let json = Desk::new().run("report pass=promote-alloca --generated 20 --format json").json();
    let results = json["results"].as_array().unwrap();
    assert_eq!(results.len(), 20);
    assert!(results.iter().any(|result| result["verdict"] == "equivalent"));
    assert!(results.iter().all(|result| result["after"]["occupancy"].as_u64() > Some(0)));
}

#[test]
fn a_sound_pass_gives_no_finding_and_a_campaign_goes_on_where_it_stopped() {
    let desk = Desk::new();
    let run = |kernels: u32| {
        let line = format!("fuzz pass=promote-alloca --kernels {kernels} --out f --format json");
        desk.run(&line).exits(0).json()
    };
    let first = run(30);
    let second = run(50);
    assert_eq!((&first["kernels"], &second["kernels"]), (&30.into(), &20.into()));
    assert_eq!(second["total_kernels"], 50);
    assert!(dirs(&second["findings"]).is_empty());
}

#[test]
fn findings_are_reduced_grouped_replayable_and_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let run = |threads: u32| {
        let line = format!("fuzz {BREAKS_DIVISION} --kernels 24 -j {threads} -o f --format json");
        let findings = desk.run(&line).exits(1).json()["findings"].take();
        for (dir, finding) in dirs(&findings).into_iter().zip(findings.as_array().unwrap()) {
            assert_eq!(desk.run(&replay(dir)).exits(1).result()["kind"], finding["kind"]);
            assert!(finding["lines"].as_u64() < Some(20), "{finding}");
            assert!(desk.read(&format!("{dir}/report.md")).contains("sed s/sdiv/udiv/"));
        }
        fs::remove_dir_all(desk.path("f")).unwrap();
        findings
    };
    let findings = run(1);
    let hits = findings.as_array().unwrap().iter().map(|one| one["hits"].as_u64().unwrap());
    assert!(hits.sum::<u64>() > 2 * dirs(&findings).len() as u64, "{findings}");
    assert_eq!(findings, run(3));
}

#[test]
fn the_kernel_that_crashes_a_batch_is_isolated() {
    let desk = Desk::new();
    let line =
        format!("fuzz {GIVES_UP_ON_SREM} --profile division --kernels 12 -o f --format json");
    let json = desk.run(&line).exits(4).json();
    let has_srem = |seed: &u32| {
        desk.run(&format!("gen --profile division --seed {seed}")).out.contains(" srem ")
    };
    assert_eq!(json["verdicts"]["compiler_failed"], (0..12).filter(has_srem).count());
    let reduced = desk.read(&format!("{}/before.ll", dirs(&json["failures"])[0]));
    assert!(reduced.contains(" srem ") && reduced.lines().count() < 15, "{reduced}");
}

#[test]
fn shards_split_the_seeds_and_their_folders_merge() {
    let desk = Desk::new();
    let fuzz =
        |rest: &str| desk.run(&format!("fuzz pass=promote-alloca --format json {rest}")).json();
    let whole = fuzz("--kernels 60 -o whole");
    for shard in 1..=3 {
        fuzz(&format!("--kernels 20 --shard {shard}/3 -o part{shard}"));
        for file in fs::read_dir(desk.path(format!("part{shard}"))).unwrap().flatten() {
            desk.write(
                format!("all/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
    }
    assert_eq!(fuzz("--seconds 0 -o all")["verdicts"], whole["verdicts"]);
    desk.run("fuzz pass=promote-alloca --shard 4/3").exits(2).says("I/N");
}

#[test]
fn a_kill_loses_no_finding() {
    let desk = Desk::new();
    let mut child = Command::new(BINARY);
    child.args(shlex::split(&format!("fuzz {BREAKS_DIVISION} --seconds 200 -o f")).unwrap());
    let mut child = child.current_dir(desk.path("")).stderr(Stdio::null()).spawn().unwrap();
    let is_finding =
        |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with(['.', 'p']);
    while child.try_wait().unwrap().is_none()
        && !fs::read_dir(desk.path("f")).is_ok_and(|entries| entries.flatten().any(is_finding))
    {
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let fuzz = |rest: &str| desk.run(&format!("fuzz {BREAKS_DIVISION} -o f --format json {rest}"));
    let left = fuzz("--seconds 0").exits(1).json();
    desk.run(&replay(dirs(&left["findings"])[0])).exits(1);
    let resumed = fuzz("--kernels 10").exits(1).json();
    assert!(resumed["findings"].as_array().unwrap().iter().all(|one| one["reduced"] == true));
}

#[test]
fn a_campaign_mutates_the_users_kernels() {
    let desk = Desk::new();
    desk.write("k.ll", "define i32 @f(i32 %a, i32 %b) {\n %q = udiv i32 %a, %b\n ret i32 %q\n}\n");
    desk.run("check k.ll --cmd 'sed s/sdiv/udiv/'").exits(0);
    let json = desk.run("fuzz k.ll --cmd 'sed s/sdiv/udiv/' --kernels 40 -o f --format json");
    let json = json.exits(1).json();
    assert!(desk.read(&format!("{}/before.ll", dirs(&json["findings"])[0])).contains("sdiv"));
}

#[test]
fn reduce_keeps_the_kind_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.copy("workloads/samples/hip-reduce-O2-g.ll", "");
    let line = "reduce hip-reduce-O2-g.ll --cmd 'sed s/fadd/fsub/' -o bug --format json";
    let json = desk.run(line).exits(1).json();
    assert!(json["lines"].as_u64() < Some(30) && json["original_lines"].as_u64() > Some(500));
    assert_eq!(desk.run(&replay("bug")).exits(1).result()["kind"], json["kind"]);

    let pair = "reduce bug/before.ll bug/after.ll -o bug --format json";
    assert_eq!(desk.run(pair).exits(1).json()["dir"], "bug/wrong_value");
    desk.run("reduce pass=promote-alloca --generated 1").exits(0).says("nothing to reduce");
}

#[test]
fn the_bytes_of_a_fuzzer_become_a_kernel() {
    let desk = Desk::new();
    desk.write("crash", b"any bytes at all");
    desk.run("gen --bytes crash").exits(0).says("define amdgpu_kernel void @k(");
    desk.run("reduce --bytes crash --profile division --cmd 'sed /store/d' -o bug").exits(1);
    assert!(desk.read("bug/before.ll").contains("store"));
}

#[test]
#[ignore = "needs opt-22"]
fn campaigns_find_miscompiles_in_llvm() {
    for pass in ["promote-alloca", "amdgpu-codegenprepare"] {
        let desk = Desk::new();
        let line = format!("fuzz pass={pass} --opt opt-22 --kernels 128 -o f --format json");
        for dir in dirs(&desk.run(&line).exits(1).json()["findings"]) {
            desk.run(&format!("check pass={pass} {dir}/before.ll --opt opt-22")).exits(1);
        }
    }
}
