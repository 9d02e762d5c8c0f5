//! The built-in passes on the file tests, and on every sample, bench kernel and case.

#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::sync::LazyLock;

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Error, Input, Llc, Opt, PassInfo, RemarkKind, Step, Transform};
use amdsim_testing::{Suite, files_in, text_of};

use crate::support::{FOLDER, FileTest, apply, each_pass, other_inputs};

fn main() -> ExitCode {
    let mut suite = Suite::default();
    let folder = [FOLDER.to_owned()];
    let file_tests = files_in(FOLDER);
    suite.add("header_holds", &file_tests, header_holds);
    suite.add("each_pass_fires_and_refrains", &folder, each_pass_fires_and_refrains);

    let inputs = [file_tests, other_inputs()].concat();
    suite.add("changes_are_reported", &inputs, changes_are_reported);
    let reason = "needs opt-22 and llc-22";
    suite.add_ignored(reason, "llvm_accepts_the_outputs", &inputs, llvm_accepts_the_outputs);
    suite.add_ignored(reason, "llvm_accepts_most_inputs", &folder, llvm_accepts_most_inputs);
    suite.run()
}

/// A function's text, followed by its group of attributes.
fn function_text(module: &str, name: &str) -> Option<String> {
    let is_start = |line: &str| line.starts_with("define ") && line.contains(&format!(" {name}("));
    let mut lines = module.lines().skip_while(|line| !is_start(line)).peekable();
    let group = lines.peek()?.split(' ').find(|word| word.starts_with('#'));
    let is_group =
        |line: &&str| group.is_some_and(|g| line.starts_with(&format!("attributes {g} ")));
    let own = lines.take_while(|&line| line != "}").chain(module.lines().find(is_group));
    Some(own.flat_map(|line| [line, "\n"]).collect())
}

fn fired(step: &Step) -> bool {
    step.remarks.iter().any(|remark| remark.kind == RemarkKind::Changed)
}

/// The lines of the header that do not hold.
fn unmet(test: &FileTest, step: &Step) -> Vec<String> {
    let changed = amdsim_ir::parse(&test.text).unwrap().to_string() != step.text;
    let holds = |&(key, value): &(&str, &str)| {
        let (word, scope) = key.split_once(' ').unwrap_or((key, ""));
        let text = match scope {
            "" => Some(step.text.clone()),
            name => function_text(&step.text, name),
        };
        let wanted = value.strip_suffix('$').map_or(value.to_owned(), |line| format!("{line}\n"));
        match word {
            "PASS" => changed == fired(step),
            "UNCHANGED" => !changed,
            "HAS" => text.is_some_and(|text| text.contains(&wanted)),
            "LACKS" => text.is_some_and(|text| !text.contains(&wanted)),
            "REMARK" => step.remarks.iter().any(|remark| remark.to_string().contains(value)),
            "FAULT" | "MISLEAD" => true,
            _ => false,
        }
    };
    let lines = test.header().filter(|line| !holds(line));
    let idle = !changed && test.header().all(|(key, _)| key != "UNCHANGED");
    let idle = idle.then(|| "the pass changed nothing".to_owned());
    lines.map(|(key, value)| format!("{key}: {value}")).chain(idle).collect()
}

fn header_holds(path: &str) {
    let test = FileTest::read(path);
    let step = apply(&test.pass(), &test.text).unwrap();
    let unmet = unmet(&test, &step).join("\n");
    assert!(unmet.is_empty(), "{unmet}\n{:#?}\n{}", step.remarks, step.text);
}

/// Each pass has a file in which it fires, and one in which it must not.
fn each_pass_fires_and_refrains(folder: &str) {
    for info in PassInfo::all() {
        let tests = FileTest::of_pass(folder, info);
        let is_idle = |test: &&FileTest| test.header().any(|(key, _)| key == "UNCHANGED");
        let idle = tests.iter().filter(is_idle).count();
        assert!(0 < idle && idle < tests.len(), "{}", info.name);
    }
}

/// A pass reports a change exactly when it makes one.
fn changes_are_reported(path: &str) {
    let text = text_of(path);
    let printed = amdsim_ir::parse(&text).unwrap().to_string();
    for pass in each_pass() {
        let step = apply(&pass, &text).unwrap();
        assert_eq!(fired(&step), step.text != printed, "{}", pass.name());
    }
}

/// Whether opt verifies a module and llc compiles it.
fn compile_with_llvm(text: &str) -> Result<(), Error> {
    // Finding a tool runs it, so the tests share one of each.
    static TOOLS: LazyLock<(Transform, Llc)> = LazyLock::new(|| {
        let verify = Transform::llvm_passes(Opt::find("opt-22").unwrap(), "verify").unwrap();
        (verify, Llc::find("llc-22").unwrap())
    });
    let (verify, llc) = &*TOOLS;
    let module = amdsim_ir::parse(text).unwrap();
    let target = TargetOptions::default();
    let input = Input::new(text, &module, &target);
    verify.apply(input)?;
    llc.assembly(input)?;
    Ok(())
}

/// LLVM accepts what each pass and the pipeline make of an input that it accepts.
fn llvm_accepts_the_outputs(path: &str) {
    let text = text_of(path);
    for pass in each_pass().into_iter().chain([Transform::built_in_codegen()]) {
        let step = apply(&pass, &text).unwrap();
        if fired(&step)
            && let Err(error) = compile_with_llvm(&step.text)
        {
            assert!(compile_with_llvm(&text).is_err(), "{}: {error}", pass.name());
        }
    }
}

/// An input that LLVM refuses passes the test above whatever is made of it, so few may.
fn llvm_accepts_most_inputs(folder: &str) {
    let paths = files_in(folder);
    let refused: Vec<_> =
        paths.iter().filter(|path| compile_with_llvm(&text_of(path)).is_err()).collect();
    assert!(refused.len() * 5 < paths.len(), "{refused:#?}");
}
