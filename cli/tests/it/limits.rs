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
    let report = format!("report pipeline=codegen {file} --effort 0.1 --format html");
    let code = capped(&desk, &report).code;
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

/// `text` has a kernel that runs to its end, and that the backend's passes keep as it is.
#[track_caller]
fn runs_and_is_checked(text: String) {
    let desk = Desk::new();
    desk.write("k.ll", text);
    capped(&desk, "run k.ll --kernel k").exits(0).says("finished");
    capped(&desk, "report pipeline=codegen k.ll --effort 0.05").exits(0).says("equivalent");
}

#[test]
fn a_chain_of_20_000_aliases() {
    let alias = |i| match i % 2 {
        0 => format!("@a{i} = alias i32, ptr addrspace(1) @a{}\n", i + 1),
        _ => {
            format!("@a{i} = alias i32, getelementptr (i8, ptr addrspace(1) @a{}, i64 0)\n", i + 1)
        }
    };
    let kernel = "@a20000 = addrspace(1) global i32 5
        define amdgpu_kernel void @k(ptr addrspace(1) %out) {
          %x = load i32, ptr addrspace(1) @a0
          store i32 %x, ptr addrspace(1) %out
          ret void
        }";
    runs_and_is_checked((0..20_000).map(alias).collect::<String>() + kernel);
}

#[test]
fn sixty_nested_pairs_of_empty_structures() {
    let pair = |i| format!("%t{} = type {{ %t{i}, %t{i} }}\n", i + 1);
    let kernel = "%t0 = type {}
        %whole = type { %t60, i32 }
        @g = addrspace(1) global %whole zeroinitializer
        define amdgpu_kernel void @k(ptr addrspace(1) %out, %whole %given) {
          %old = load %whole, ptr addrspace(1) @g
          %empty = extractvalue %whole %old, 0
          %new = insertvalue %whole %given, %t60 %empty, 0
          store %whole %new, ptr addrspace(1) %out
          ret void
        }";
    runs_and_is_checked((0..60).map(pair).collect::<String>() + kernel);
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
