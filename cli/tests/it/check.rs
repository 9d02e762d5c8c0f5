//! `amdsim check`, with no LLVM.

use serde_json::Value;

use crate::support::{Desk, Ran};

/// It has no effect to compare.
pub const IDLE: &str = "define amdgpu_kernel void @idle() {
  %cell = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %cell
  ret void
}";

fn replay(desk: &Desk, result: &Value) -> Value {
    let words = result["replay"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    Ran::of(desk.command("").args(words.skip(1)).args(["--format", "json"])).exits(1).result()
}

#[test]
fn a_right_pass_is_equivalent_and_shows_its_cost() {
    let result =
        Desk::new().run("check pass=promote-alloca lookup.ll --format json").exits(0).result();
    assert_eq!(result["function"], "lookup");
    assert_eq!(result["verdict"], "equivalent");
    assert_eq!(result["pass"], "promote-alloca");
    assert!(result["launches"].as_u64().unwrap() > 10);
    assert_eq!(result["blocks"]["reached"], result["blocks"]["total"]);
    assert_eq!([&result["before"]["scratch"], &result["after"]["scratch"]], [20, 0]);
}

#[test]
fn a_pass_with_nothing_to_do_is_unchanged_but_two_files_always_run() {
    let desk = Desk::new();
    desk.run("check pass=promote-alloca divide.ll").exits(0).says("unchanged @divide");
    desk.run("check divide.ll divide.ll").exits(0).says("equivalent @divide");
}

#[test]
fn a_miscompile_names_lines_values_and_work_item() {
    let desk = Desk::new();
    let finding =
        &desk.run("check divide.ll divide-after.ll --format json").exits(1).result()["finding"];
    assert_eq!(finding["kind"], "wrong-value");
    assert_eq!(finding["before"]["line"], 9);
    assert_eq!([&finding["difference"]["argument"], &finding["difference"]["offset"]], [0, 0]);
    (desk.run("check divide.ll divide-after.ll").exits(1))
        .says("error[wrong-value]")
        .says("divide.ll:9:3")
        .says("wave 0, lane")
        .says("replay: amdsim check divide.ll divide-after.ll");
}

#[test]
fn the_replay_command_and_the_saved_witness_show_the_finding_again() {
    let desk = Desk::new();
    for options in ["--seed 7", "--save-witness 'my findings'"] {
        let found =
            desk.run(&format!("check divide.ll divide-after.ll --format json {options}")).result();
        assert_eq!(replay(&desk, &found)["finding"]["difference"], found["finding"]["difference"]);
    }
    desk.run("check divide.ll divide-after.ll --save-witness 'my findings'").exits(1);
    assert_eq!(desk.read("my findings/divide/before.ll"), desk.read("divide.ll"));
    assert!(desk.path("my findings/divide-2/launch.toml").exists());
}

#[test]
fn an_allowed_kind_becomes_a_warning() {
    let ran = Desk::new().run("check divide.ll divide-after.ll --allow wrong-value");
    ran.exits(0).says("warning[wrong-value]");
}

#[test]
fn a_launch_file_fixes_what_it_gives() {
    let desk = Desk::new();
    desk.write("easy.toml", "args = [{}, { value = 100 }]");
    desk.write("hard.toml", "args = [{}, { value = -128 }, { value = -1 }]");
    desk.run("check divide.ll divide-after.ll --launch easy.toml").exits(0);
    desk.run("check divide.ll divide-after.ll --launch hard.toml").exits(1);
}

#[test]
fn the_worst_verdict_of_a_folder_decides_the_exit_code() {
    let desk = Desk::new();
    desk.write("all/good.ll", desk.read("lookup.ll"));
    desk.write("all/notes.txt", "not IR");
    desk.write("all/empty.ll", "");
    desk.run("check pass=promote-alloca all").exits(0).says("1 equivalent, 1 file skipped");
    desk.write("all/deep/idle.ll", IDLE);
    desk.run("check pass=promote-alloca all")
        .exits(3)
        .says("1 inconclusive, 1 equivalent")
        .says("help:");
    desk.write("all/bad.ll", "define");
    desk.run("check pass=promote-alloca all")
        .exits(2)
        .says("1 equivalent, 1 error")
        .says("bad.ll:1:");
    desk.run("check pass=promote-alloca all/empty.ll").exits(2).says("defines no function");
}

#[test]
fn invalid_output_is_the_compilers_failure() {
    let desk = Desk::new();
    desk.write("broken.ll", desk.read("divide.ll").replace("sdiv i32 %a.32", "sdiv i32 %quotient"));
    let result = desk.run("check divide.ll broken.ll --format json").exits(4).result();
    assert_eq!([&result["verdict"], &result["kind"]], ["compiler-failed", "invalid-ir"]);
}

#[test]
#[cfg(unix)]
fn any_program_can_be_the_pass() {
    let desk = Desk::new();
    desk.run("check divide.ll --cmd cat").exits(0).says("unchanged");
    desk.run("check divide.ll --cmd 'sed s/sdiv/udiv/'").exits(1).says("+ %quotient = udiv");
    desk.run("check divide.ll --cmd false").exits(4);
}

#[test]
fn standard_input_is_a_file() {
    let desk = Desk::new();
    let ran =
        Ran::of(desk.command("check pass=promote-alloca -").write_stdin(desk.read("lookup.ll")));
    ran.exits(0).says("<stdin>").says("equivalent");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let desk = Desk::new();
    for command in
        ["check pipeline=codegen . --effort 0.1 --format json", "check divide.ll divide-after.ll"]
    {
        let on = |threads: u32| desk.run(&format!("{command} --threads {threads}"));
        assert_eq!(on(1), on(5));
    }
}

#[test]
fn the_output_says_where_the_processor_came_from() {
    let desk = Desk::new();
    let bare = desk.read("divide.ll").replace(r#""target-cpu"="gfx942""#, "nounwind");
    desk.write("test.ll", format!("; RUN: opt -mtriple=amdgcn -mcpu=fiji -passes=sroa %s\n{bare}"));
    desk.write("bare.ll", bare);
    for (words, origin) in [
        ("divide.ll --mcpu gfx900", r#"gfx942 (from "target-cpu")"#),
        ("test.ll --mcpu GFX1100", "gfx1100 (from --mcpu)"),
        ("test.ll", "gfx803 (from the RUN line)"),
        ("bare.ll", "gfx942 (the default)"),
    ] {
        desk.run(&format!("check pass=promote-alloca {words}")).exits(0).says(origin);
    }
}

#[test]
fn the_witness_of_a_plain_function_shows_its_arguments() {
    let desk = Desk::new();
    let function = |body| format!("define i32 @f(i32 %x, i32 %y) {{\n  {body}\n  ret i32 %r\n}}");
    desk.write("a.ll", function("%r = add i32 %x, 0"));
    let wrong = "%c = icmp eq i32 %x, 123456\n  %r = select i1 %c, i32 0, i32 %x";
    desk.write("b.ll", function(wrong));
    desk.run("check a.ll b.ll").exits(1).says("%x = 123456, %y = ");
}
