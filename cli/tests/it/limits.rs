//! Input that is far too large or never ends gets an answer, in 2 GiB of address space.
#![cfg(target_os = "linux")]

use crate::support::{BINARY, Desk, Ran};

fn capped(desk: &Desk, line: &str) -> Ran {
    let mut command = desk.program("sh");
    command.args(["-c", r#"ulimit -v 2097152 && exec "$@""#, "sh", BINARY, "--threads", "2"]);
    Ran::of(command.args(line.split(' ')))
}

/// `run` and `check` of one of `tests/files` exit with `codes` and say `words`.
#[track_caller]
fn answers(file: &str, codes: [i32; 2], words: [&str; 2]) {
    let desk = Desk::new();
    desk.copy(&format!("cli/tests/files/{file}"), "");
    capped(&desk, &format!("run {file}")).exits(codes[0]).says(words[0]);
    capped(&desk, &format!("check {file} {file}")).exits(codes[1]).says(words[1]);
    let code = capped(&desk, &format!("report pipeline=codegen {file} --format html")).code;
    assert!(matches!(code, Some(0 | 3)), "{code:?}");
}

#[test]
fn types_nested_200_000_deep() {
    let desk = Desk::new();
    let deep = format!("@g = external global {}i8{}", "[1 x ".repeat(200_000), "]".repeat(200_000));
    desk.write("deep.ll", deep);
    let ran =
        capped(&desk, "check pass=promote-alloca deep.ll").exits(2).says("deep.ll:1:").says("256");
    assert!(ran.err.len() < 2000, "the line is cut");
}

#[test]
fn a_file_with_no_end() {
    capped(&Desk::new(), "opt /dev/zero").exits(2).says("256 MiB");
}

#[test]
fn an_alloca_of_32_gigabytes() {
    answers("huge-alloca.ll", [3, 3], ["unsupported", "unsupported"]);
}

#[test]
fn a_global_of_a_terabyte() {
    answers("huge-global.ll", [3, 3], ["unsupported", "unsupported"]);
}

#[test]
fn a_loop_that_repeats_its_state() {
    answers("spin.ll", [1, 3], ["error[hang]", "always-undefined"]);
}

#[test]
fn a_loop_that_counts_for_ever() {
    answers("count-for-ever.ll", [3, 3], ["budget-spent", "budget-spent"]);
}

#[test]
fn endless_recursion() {
    answers("recursion.ll", [3, 3], ["unsupported", "unsupported"]);
}
