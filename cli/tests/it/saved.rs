//! IR as people save it: under a header, in a fence, in a bundle and in a log.

use crate::support::{Desk, Ran};

const HOST: &str = "target triple = \"x86_64-unknown-linux-gnu\"\n\
                    define i32 @main() {\n  ret i32 0\n}\n";
const HEADER: &str = "*** IR Dump After Code sinking (sink) *** (function: lookup)\n";

fn bundled(target: &str, module: &str) -> String {
    let marker = |side| format!("\n; __CLANG_OFFLOAD_BUNDLE____{side}__ {target}\n");
    marker("START") + module + &marker("END")
}

/// `module` in each form that is read, with the number of lines ahead of it.
fn forms(module: &str) -> Vec<(Vec<u8>, usize)> {
    let quoted: String = module.lines().map(|line| format!("> {line}\n")).collect();
    let host = bundled("host-x86_64-unknown-linux-gnu-", HOST);
    let texts = [
        (format!("```llvm\n{module}```\n"), 1),
        (format!("\u{feff}```\n{module}```").replace('\n', "\r\n"), 1),
        (format!("Run:\n```sh\nopt k.ll\n```\n~~~\n{module}~~~\nThanks\n"), 5),
        (format!("> ```llvm\n{quoted}> ```\n"), 1),
        (format!("{HEADER}{module}"), 1),
        (format!("$ llc k.ll\n{HEADER}; ModuleID = 'k'\n{module}warning: late\n"), 3),
        (format!("*** IR Dump After Old Pass ***; ModuleID = 'k'\n{module}"), 1),
        (format!("; {HEADER}{module}; {HEADER}"), 1),
        (host + &bundled("hip-amdgcn-amd-amdhsa--gfx942", module), 10),
        (module.replace('\n', "\r"), 0),
    ];
    let latin1 = ([b"; gr\xf6\xdfe\n", module.as_bytes()].concat(), 1);
    texts.map(|(text, ahead)| (text.into_bytes(), ahead)).into_iter().chain([latin1]).collect()
}

#[test]
fn each_form_gives_the_module_to_us_and_to_a_compiler() {
    let desk = Desk::new();
    let clean = desk.run("opt lookup.ll").exits(0).out;
    for (bytes, _) in forms(&desk.read("lookup.ll")) {
        desk.write("k.ll", bytes);
        assert_eq!(desk.run("opt k.ll").exits(0).out, clean);
        desk.run("check k.ll --cmd cat").exits(0).says("unchanged @lookup");
    }
}

#[test]
#[ignore = "needs opt-22"]
fn opt_reads_what_it_gets_of_each_form() {
    let desk = Desk::new();
    let clean = desk.run("opt pass=instcombine lookup.ll --opt opt-22").exits(0).out;
    for (bytes, _) in forms(&desk.read("lookup.ll")) {
        desk.write("k.ll", bytes);
        assert_eq!(desk.run("opt pass=instcombine k.ll --opt opt-22").exits(0).out, clean);
    }
}

#[test]
fn a_mistake_keeps_its_line_in_each_form() {
    let desk = Desk::new();
    let wrong = desk.read("lookup.ll").replace("= and i32", "= nand i32");
    let line = 1 + wrong.lines().position(|line| line.contains("nand")).unwrap();
    for (bytes, ahead) in forms(&wrong) {
        desk.write("k.ll", bytes);
        desk.run("opt k.ll").exits(2).says(&format!("k.ll:{}:", line + ahead)).says("nand");
    }
}

#[test]
fn a_form_that_is_not_read_is_named() {
    let desk = Desk::new();
    let module = desk.read("lookup.ll");
    let device = |name| bundled(&format!("hip-amdgcn-amd-amdhsa--{name}"), &module);
    let utf16: Vec<_> = module.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (format!("```\n{module}```\n").repeat(2).into_bytes(), "2 fenced blocks"),
        (format!("{module}```\n").into_bytes(), "Markdown fence"),
        ((device("gfx90a") + &device("gfx942")).into_bytes(), "one --offload-arch"),
        (b"__CLANG_OFFLOAD_BUNDLE__\x02\0\0\0".to_vec(), "binary offload bundle"),
        (b"@s = constant [4 x i8] c\"caf\xe9\"\n".to_vec(), "not UTF-8"),
        (utf16, "not UTF-8"),
    ] {
        desk.write("k.ll", bytes);
        desk.run("opt k.ll").exits(2).says(cause);
    }
}

#[test]
fn a_folder_may_hold_the_attribute_files_of_macos() {
    let desk = Desk::new();
    desk.write("folder/a.ll", desk.read("lookup.ll"));
    desk.write("folder/._a.ll", b"\0\x05\x16\x07\0\x02\0\0Mac OS X        ");
    let json = desk.run("check folder --cmd cat --format json").exits(0).json();
    assert_eq!(json["results"].as_array().unwrap().len(), 1);
}

fn function(code: &str) -> String {
    format!("define i32 @f(i32 %a) #0 {{\n  %r = {code}\n  ret i32 %r\n}}\n")
}

/// A dump of a whole module under the banner `title`. It has 8 lines.
fn dump(title: &str, code: &str) -> String {
    let module = function(code) + "\nattributes #0 = { \"target-cpu\"=\"gfx942\" }\n";
    format!("; *** IR Dump {title} on f ***\n; ModuleID = 'k.ll'\n{module}")
}

fn fragment(pass: &str, code: &str) -> String {
    format!("; *** IR Dump After {pass} on f ***\n{}", function(code))
}

const TWICE: &str = "mul i32 %a, 2";
const SHIFTED: &str = "shl i32 %a, 1";
const WRONG: &str = "shl i32 %a, 2";

fn check_log(desk: &Desk, dumps: &[String], flags: &str) -> Ran {
    desk.write("passes.log", dumps.concat());
    desk.run(&format!("check passes.log --effort 0.05 {flags}"))
}

#[test]
fn a_log_is_checked_step_by_step() {
    let desk = Desk::new();
    let sound = [dump("After A", TWICE), dump("After B", SHIFTED), dump("After C", SHIFTED)];
    check_log(&desk, &sound, "").exits(0).says("equivalent @f").says("starts after A");
    Ran::of(desk.command("check - --effort 0.05").write_stdin(sound.concat())).exits(0);
    desk.run("report passes.log --effort 0.05").exits(0).says("equivalent");

    // The last pass undoes the fault.
    let broken = [&sound[..], &[dump("After Bad", WRONG), dump("After E", SHIFTED)]].concat();
    let result = check_log(&desk, &broken, "--format json --save-witness w").exits(1).result();
    assert_eq!(result["pass"], "Bad");
    desk.run("check w/f/before.ll w/f/after.ll --launch w/f/launch.toml").exits(1);
    desk.run("reduce passes.log").exits(2).says("--save-witness");
    for command in ["opt", "run", "check pass=promote-alloca", "check lookup.ll"] {
        desk.run(&format!("{command} passes.log")).exits(2).says("a log of several IR dumps");
    }
}

#[test]
fn blame_goes_to_the_passes_between_two_modules() {
    let desk = Desk::new();
    let host = format!("; *** IR Dump After H on main ***\n; ModuleID = 'k.ll'\n{HOST}");
    let deleted = "*** IR Pass Bad invalidated ***\n".to_owned();
    for (dumps, blamed) in [
        (vec![dump("Before Bad", TWICE), dump("Before B", WRONG), host], "Bad"),
        (vec![dump("After A", TWICE), dump("Before B", WRONG)], "a pass ahead of B"),
        (vec![dump("After A", TWICE), fragment("B", WRONG), dump("After C", WRONG)], "B or C"),
        (vec![dump("After A", TWICE), deleted, dump("Before C", WRONG)], "Bad"),
    ] {
        assert_eq!(check_log(&desk, &dumps, "--format json").exits(1).result()["pass"], blamed);
    }
}

#[test]
fn a_log_that_cannot_be_followed_is_no_fault_of_the_compiler() {
    let desk = Desk::new();
    let first = dump("After A", TWICE);
    let second = dump("After B", SHIFTED);
    let cut_at = |text| second[..second.find(text).unwrap()].to_owned();
    for (dumps, cause) in [
        ([fragment("A", TWICE), fragment("B", SHIFTED)], "-print-module-scope"),
        ([first.clone(), fragment("B", WRONG)], "-print-module-scope"),
        ([first.clone(), cut_at("  ret")], "cut off"),
        ([first.clone(), cut_at("attributes")], "cut off"),
        ([first.clone(), dump("After B", "oops")], "line 12: the dump after B"),
        ([first.clone(), second.replace("gfx942", "gfx90a")], "another run"),
        ([first.clone() + &second, first.clone()], "another run"),
    ] {
        check_log(&desk, &dumps, "").exits(2).says(cause);
    }
    check_log(&desk, &[first, dump("After B", "add i32 %r, 1")], "").exits(4).says("invalid IR");
}

#[test]
#[ignore = "needs opt-22 and llc-22"]
fn the_logs_of_llvm_are_followed() {
    let desk = Desk::new();
    for line in [
        "opt-22 -passes=instcombine,loop-unroll-full,sroa -disable-output -print-after-all",
        "opt-22 -passes=instcombine,loop-unroll-full,sroa -disable-output -print-before-all",
        "opt-22 -passes=instcombine,loop-unroll-full,sroa -disable-output -print-changed",
        "llc-22 -print-after-all",
    ] {
        let words: Vec<_> = line.split(' ').chain(["-print-module-scope", "lookup.ll"]).collect();
        desk.write("real.log", Ran::of(desk.program(words[0]).args(&words[1..])).exits(0).err);
        desk.run("check real.log --launch lookup.toml --effort 0.05")
            .exits(0)
            .says("equivalent @lookup");
    }
}
