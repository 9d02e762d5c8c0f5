//! The checker on the built-in passes: it finds nothing wrong with their output, and it finds the
//! fault that each of their rules prevents.

#[path = "../../../passes/tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use amdsim_check::{Budget, CheckOptions, FunctionResult, Verdict};
use amdsim_passes::{PassInfo, Transform};
use amdsim_testing::{Suite, files_in, text_of};

use crate::support::{FOLDER, FileTest, apply, each_pass, other_inputs};

fn main() -> ExitCode {
    let mut suite = Suite::default();
    let mut file_tests = files_in(FOLDER);
    suite.add("output_is_equivalent", &file_tests, output_is_equivalent);
    file_tests.retain(|path| fault_lines(&FileTest::read(path)).next().is_some());
    suite.add("faults_are_caught", &file_tests, faults_are_caught);
    suite.add("each_pass_has_a_fault", &[FOLDER.to_owned()], each_pass_has_a_fault);
    suite.add("no_pass_miscompiles_it", &other_inputs(), no_pass_miscompiles_it);
    suite.run()
}

fn check(before: &str, after: &str, budget: Budget) -> Vec<FunctionResult> {
    let [before, after] = [before, after].map(|text| {
        let module = amdsim_ir::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        amdsim_ir::verify(&module).unwrap_or_else(|error| panic!("{error}\n{text}"));
        module
    });
    let mut options = CheckOptions::default();
    options.budget = budget;
    amdsim_check::check(&before, &after, &options)
}

fn output_is_equivalent(path: &str) {
    let test = FileTest::read(path);
    let after = apply(&test.pass(), &test.text).unwrap().text;
    for FunctionResult { function, verdict, .. } in check(&test.text, &after, Budget::default()) {
        let is_sound = matches!(verdict, Verdict::Equivalent | Verdict::Unchanged);
        assert!(is_sound, "@{function}: {verdict:?}");
    }
}

fn replace(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` in\n{text}");
    text.replace(old, new)
}

/// The lines of the header that break a rule of the pass.
fn fault_lines(test: &FileTest) -> impl Iterator<Item = (&str, &str)> {
    test.header().filter(|(key, _)| key.starts_with("FAULT") || key.starts_with("MISLEAD"))
}

/// What a pass without one of its rules would give, for each such line of the header: the kind
/// of finding that is expected, the edit, and the output.
fn faulty_outputs(test: &FileTest) -> Vec<(&str, &str, String)> {
    let run = |text: &str| apply(&test.pass(), text).unwrap().text;
    fault_lines(test)
        .map(|(key, edit)| {
            let (word, kind) = key.split_once(' ').expect("a kind of finding");
            let (old, new) = edit.split_once(" =>").expect("old => new");
            let output = match word {
                "FAULT" => replace(&run(&test.text), old, new.trim()),
                _ => run(&replace(&test.text, old, new.trim())).replace(new.trim(), old),
            };
            (kind, edit, output)
        })
        .collect()
}

fn faults_are_caught(path: &str) {
    let test = FileTest::read(path);
    for (kind, edit, after) in faulty_outputs(&test) {
        let results = check(&test.text, &after, Budget::default());
        let found = results.iter().map(|result| match &result.verdict {
            Verdict::Miscompile(found) => found.finding.kind.name(),
            other => other.name(),
        });
        let found: Vec<_> = found.collect();
        assert!(found.contains(&kind), "`{edit}` gives {found:?}, not {kind}");
    }
}

fn each_pass_has_a_fault(folder: &str) {
    for info in PassInfo::all() {
        let tests = FileTest::of_pass(folder, info);
        let has_fault = tests.iter().any(|test| fault_lines(test).next().is_some());
        assert!(has_fault, "no test breaks a rule of {}", info.name);
    }
}

/// Tries each pass alone, and the pipeline.
fn no_pass_miscompiles_it(path: &str) {
    let before = text_of(path);
    for pass in each_pass().into_iter().chain([Transform::built_in_codegen()]) {
        let after = apply(&pass, &before).unwrap().text;
        for FunctionResult { verdict, .. } in check(&before, &after, Budget::scaled(0.05)) {
            assert!(!matches!(verdict, Verdict::Miscompile(_)), "{}: {verdict:?}", pass.name());
        }
    }
}
