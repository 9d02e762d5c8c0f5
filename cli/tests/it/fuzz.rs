//! `gen`, `fuzz`, `reduce` and `--generated`. Where no LLVM is needed, `sed` and `awk` play
//! compilers with known bugs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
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
    let is_finding =
        |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with(['.', 'p']);
    let has_finding =
        || fs::read_dir(desk.path("f")).is_ok_and(|entries| entries.flatten().any(is_finding));
    let mut child =
        start(&desk, &format!("fuzz {BREAKS_DIVISION} --seconds 200 -o f"), has_finding);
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

/// Writes a compiler as a shell script, in which `$text` is its input.
fn compiler(desk: &Desk, name: &str, script: &str) {
    desk.write(name, format!("#!/bin/sh\ntext=$(cat)\n{script}\nprintf '%s\\n' \"$text\"\n"));
    fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Starts amdsim, and waits until `is_ready`.
fn start(desk: &Desk, line: &str, is_ready: impl Fn() -> bool) -> Child {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(line).unwrap()).current_dir(desk.path(""));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !is_ready() {
        assert!(child.try_wait().unwrap().is_none(), "it has ended");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn a_hang_is_reported_once_and_the_campaign_goes_past_it() {
    let desk = Desk::new();
    compiler(&desk, "cc", "case $text in *'@k5('*) exec sleep 100;; esac");
    let json =
        desk.run("fuzz --cmd ./cc --timeout 2 --kernels 70 -o f --format json").exits(4).json();
    assert_eq!([&json["verdicts"]["compiler_failed"], &json["verdicts"]["unchanged"]], [1, 69]);
    assert_eq!([&json["failures"][0]["seed"], &json["failures"][0]["hits"]], [5, 1]);
    assert!(
        desk.read(&format!("{}/report.md", dirs(&json["failures"])[0]))
            .contains("did not finish in 2s")
    );
}

#[test]
fn what_hangs_the_compiler_is_avoided_after_a_restart_too() {
    let desk = Desk::new();
    compiler(&desk, "cc", "case $text in *' srem '*) echo >>hung; exec sleep 100;; esac");
    let fuzz = |rest: &str| {
        desk.run(&format!(
            "fuzz --cmd ./cc --timeout 2 --profile division -o f --format json {rest}"
        ))
        .exits(4)
        .json()
    };
    let first = fuzz("--kernels 20");
    assert_eq!(first["verdicts"]["compiler_failed"], 1);
    let hangs = desk.read("hung");
    let second = fuzz("--kernels 40 --seed 1000");
    assert_eq!(desk.read("hung"), hangs);
    let avoided = |json: &Value| json["verdicts"]["inconclusive"]["avoided"].as_u64().unwrap();
    assert!(
        avoided(&second) > avoided(&first) && second["verdicts"]["unchanged"].as_u64() > Some(20)
    );
}

#[test]
fn a_run_that_judges_nothing_does_not_pass() {
    let desk = Desk::new();
    desk.run("fuzz pass=promote-alloca --seconds 0.000001 -o f").exits(3);
    desk.run("fuzz pass=promote-alloca --kernels 5 -o f").exits(0);
    desk.run("fuzz pass=promote-alloca --seconds 0.000001 -o f").exits(3);
    desk.run("fuzz pass=promote-alloca --seconds 0 -o f").exits(0);
}

#[test]
fn a_sanitized_kernel_has_a_batch_of_its_own() {
    let desk = Desk::new();
    let counts = "$(echo \"$text\" | grep -c '^define amdgpu_kernel') $(echo \"$text\" | grep -c 'nosanitize_address')";
    compiler(&desk, "cc", &format!("echo {counts} >>batches"));
    desk.run("fuzz --cmd ./cc --profile lds --kernels 20 -o f").exits(0);
    let kernels = |is_sanitized: bool| {
        let texts = (0..20).map(|seed| desk.run(&format!("gen --profile lds --seed {seed}")).out);
        let own = texts.filter(|text| text.contains("nosanitize_address") == is_sanitized);
        own.map(|text| text.matches("define amdgpu_kernel").count()).sum::<usize>()
    };
    assert_eq!(desk.read("batches"), format!("{} 0\n{} 1\n", kernels(false), kernels(true)));
}

#[test]
fn a_finding_that_needs_its_batch_is_kept_with_it() {
    let breaks = "text=$(echo \"$text\" | sed s/sdiv/udiv/)";
    let in_company =
        format!("[ $(echo \"$text\" | grep -c '^define amdgpu_kernel') -lt 3 ] || {breaks}");
    let only_once = format!("[ -e ran ] || {breaks}; touch ran");
    for (script, is_reduced) in [(in_company, true), (only_once, false)] {
        let desk = Desk::new();
        compiler(&desk, "cc", &script);
        let json = desk
            .run("fuzz --cmd ./cc --profile division --kernels 6 -o f --format json")
            .exits(1)
            .json();
        let dir = dirs(&json["findings"])[0];
        assert!(
            desk.read(&format!("{dir}/before.ll")).matches("define amdgpu_kernel").count() >= 3
        );
        assert_eq!(json["findings"][0]["reduced"], is_reduced);
        desk.run(&replay(dir)).exits(1);
    }
}

#[test]
fn a_compiler_that_fails_on_any_module_is_a_failure() {
    let desk = Desk::new();
    desk.run("reduce --generated 1 --cmd false -o bug").exits(4).says("crashed");
    desk.run("fuzz --cmd false --kernels 3 -o f").exits(4).says("crashed");
}

#[test]
fn an_interrupted_reduction_leaves_the_smallest_so_far() {
    let desk = Desk::new();
    desk.copy("workloads/samples/hip-reduce-O2-g.ll", "");
    compiler(&desk, "cc", "sleep 0.05; text=$(echo \"$text\" | sed s/fadd/fsub/)");
    let lines =
        |name: &str| fs::read_to_string(desk.path(name)).map_or(0, |text| text.lines().count());
    let whole = lines("hip-reduce-O2-g.ll");
    let mut child = start(&desk, "reduce hip-reduce-O2-g.ll --cmd ./cc -o bug", || {
        (1..whole).contains(&lines("bug/before.ll"))
    });
    desk.program("kill").args(["-INT", &child.id().to_string()]).assert().success();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert!((30..whole).contains(&lines("bug/before.ll")) && lines("bug/report.md") > 0);
    desk.run(&replay("bug")).exits(1);
}

#[test]
fn the_same_campaign_is_refused_while_it_runs() {
    let desk = Desk::new();
    let has_progress = || {
        let mut entries = fs::read_dir(desk.path("f")).into_iter().flatten().flatten();
        entries.any(|entry| entry.file_name().to_string_lossy().starts_with("progress"))
    };
    let mut child = start(&desk, "fuzz pass=promote-alloca --seconds 200 -j 1 -o f", has_progress);
    let second = desk.run("fuzz pass=promote-alloca --seconds 200 -o f");
    let listing = desk.run("fuzz pass=promote-alloca --seconds 0 -o f");
    let other = desk.run("fuzz pass=promote-alloca --kernels 5 --seed 1000000 -o f");
    child.kill().unwrap();
    child.wait().unwrap();
    second.exits(2).says("the same campaign is running");
    listing.exits(0);
    other.exits(0);
}

#[test]
fn a_compiler_that_is_only_slow_does_not_hang() {
    let desk = Desk::new();
    compiler(
        &desk,
        "cc",
        "[ $(echo \"$text\" | grep -c '^define amdgpu_kernel') -lt 20 ] || sleep 100",
    );
    let json = desk
        .run("fuzz --cmd ./cc --timeout 4 --kernels 100 -j 1 -o f --format json")
        .exits(0)
        .json();
    assert_eq!(json["verdicts"]["unchanged"], 100);
}
