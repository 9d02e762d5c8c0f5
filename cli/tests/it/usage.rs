//! Help, suggestions, colour and pipes.

use std::process::{Command, Stdio};

use crate::support::{BINARY, Desk, Ran};

#[test]
fn every_subcommand_has_an_example() {
    let desk = Desk::new();
    let help = desk.run("--help").exits(0).out;
    let list = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<_> =
        list.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(names.contains(&"check") && names.contains(&"completions"));
    for name in names.into_iter().filter(|&name| !name.is_empty() && name != "help") {
        let help = desk.run(&format!("{name} --help")).exits(0).out;
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("amdsim {name}")), "{help}");
    }
}

#[test]
fn slips_get_suggestions() {
    let desk = Desk::new();
    desk.write("slip.toml", "workgrup = [64]");
    for (command, suggestion) in [
        ("check pass=promote-aloca lookup.ll", "`promote-alloca`"),
        ("check pas=promote-alloca lookup.ll", "pass=..."),
        ("check pass=promote-alloca lookup.ll --mcpu gxf942", "gfx942"),
        ("check pass=promote-alloca lookup.ll --kernel lokup", "did you mean `lookup`"),
        ("check pass=promote-alloca lookup.ll --launch slip.toml", "did you mean `workgroup`"),
        ("check pass=promote-alloca lookup.ll --allow rase", "race"),
        ("check pipeline=O3 lookup.ll", "--opt"),
        ("check lookup.ll", "add pass=NAME"),
        ("chek lookup.ll", "check"),
    ] {
        desk.run(command).exits(2).says(suggestion);
    }
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let desk = Desk::new();
    let is_coloured = |settings: &[&str]| {
        let mut command = desk.command("report divide.ll divide-after.ll");
        Ran::of(command.envs(settings.iter().map(|name| (name, "1")))).exits(1).out.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let desk = Desk::new();
    for (words, code) in
        [("opt lookup.ll", 0), ("completions bash", 0), ("check divide.ll divide-after.ll", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        command
            .args(words.split(' '))
            .current_dir(desk.path(""))
            .stdout(writer)
            .stderr(Stdio::piped());
        let output = command.output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(code), &[][..]));
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        Desk::new().run(&format!("completions {shell}")).exits(0).says("baseline-opt");
    }
}

#[test]
fn opt_prints_the_module_after_a_listed_pass() {
    let desk = Desk::new();
    desk.run("passes").exits(0).says("promote-alloca (LLVM: amdgpu-promote-alloca)");
    assert!(desk.run("opt lookup.ll").exits(0).out.contains("alloca %Table"));
    desk.run("opt pass=promote-alloca lookup.ll -o after.ll").exits(0);
    assert!(!desk.read("after.ll").contains("alloca %Table"));
}
