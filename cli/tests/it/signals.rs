//! A signal ends the compiler too, and is never taken for its crash.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{BINARY, Desk};

/// A compiler with a child, neither of which ends. It lists both in `started`.
const HANGS: &str = "sleep 600 & echo $$ $! >> started; wait";

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never came about");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Starts amdsim with the words of `line` and the compiler `script`, and waits for that to hang.
/// `signals` is the option of `env` that says which are ignored.
fn start(desk: &Desk, signals: &str, line: &str, script: &str) -> Child {
    desk.write("cc", script);
    let mut command = Command::new("env");
    command.args([signals, BINARY]).args(line.split(' '));
    command.args(["--cmd", "sh cc", "--timeout", "600"]).current_dir(desk.path(""));
    let child = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| fs::read(desk.path("started")).is_ok_and(|text| text.ends_with(b"\n")));
    child
}

fn send(desk: &Desk, signal: i32, child: &Child) {
    desk.program("kill").args([format!("-{signal}"), child.id().to_string()]).assert().success();
}

fn wait_for_compilers(desk: &Desk) {
    for pid in desk.read("started").split_whitespace() {
        // A process that has ended, reaped or not, has no command line.
        wait_until(|| fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty());
    }
}

#[test]
fn a_signal_ends_the_compiler_and_its_children() {
    for signal in [1, 2, 15] {
        let desk = Desk::new();
        let mut child = start(&desk, "--default-signal", "report lookup.ll -o out", HANGS);
        send(&desk, signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        wait_for_compilers(&desk);
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let desk = Desk::new();
    let script = "echo > started; until [ -e go ]; do sleep 0.02; done; cat";
    let mut child = start(&desk, "--ignore-signal=HUP", "check lookup.ll", script);
    send(&desk, 1, &child);
    desk.write("go", "");
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_campaign_records_no_crash_of_a_compiler_that_it_has_killed() {
    let desk = Desk::new();
    let mut child = start(&desk, "--default-signal", "fuzz -o f -j 2", HANGS);
    send(&desk, 15, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    wait_for_compilers(&desk);
    let left = desk.run("fuzz -o f --cmd 'sh cc' --timeout 600 --seconds 0 --format json");
    assert_eq!(left.exits(3).json()["failures"], serde_json::json!([]));
}

#[test]
fn a_compiler_that_is_told_to_end_is_run_again() {
    let desk = Desk::new();
    desk.write("once", "[ -e told ] || { touch told; kill -TERM $$; }; cat");
    desk.run("check lookup.ll --cmd 'sh once'").exits(0).says("unchanged");
    desk.write("always", "kill -TERM $$");
    desk.run("check lookup.ll --cmd 'sh always'").exits(4).says("crashed");
}

#[test]
fn a_second_signal_ends_a_reduction_and_its_compiler() {
    let desk = Desk::new();
    let script = format!("[ -e bug/before.ll ] || exec sed s/sdiv/udiv/; {HANGS}");
    desk.write("k.ll", "define i32 @f(i32 %a, i32 %b) {\n %q = sdiv i32 %a, %b\n ret i32 %q\n}\n");
    let mut child = start(&desk, "--default-signal", "reduce k.ll -o bug", &script);
    send(&desk, 2, &child);
    send(&desk, 15, &child);
    assert!(child.wait().unwrap().signal().is_some());
    wait_for_compilers(&desk);
    assert!(desk.read("bug/before.ll").contains("sdiv"));
}
