//! The checker on the built-in passes: it finds nothing wrong with their output, and it finds the
//! fault that each of their rules prevents.

#[path = "../../../passes/tests/it/file_test.rs"]
mod file_test;

use amdsim_check::{Budget, CheckOptions, FunctionResult, Verdict};
use amdsim_passes::{PassInfo, Transform};
use file_test::{FileTest, apply, ir_files};
use rayon::prelude::*;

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

fn is_miscompile(result: &FunctionResult) -> bool {
    matches!(result.verdict, Verdict::Miscompile(_))
}

fn assert_none(failures: impl ParallelIterator<Item = String>) {
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_file_test_is_equivalent_after_its_pass() {
    assert_none(FileTest::all().into_par_iter().flat_map_iter(|test| {
        let after = apply(&test.pass(), &test.text).unwrap().text;
        let results = check(&test.text, &after, Budget::default()).into_iter();
        results
            .filter(|result| !matches!(result.verdict, Verdict::Equivalent | Verdict::Unchanged))
            .map(move |result| {
                format!("{:?} @{}: {:?}", test.path, result.function, result.verdict)
            })
    }));
}

fn replace(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` in\n{text}");
    text.replace(old, new)
}

/// What a pass without one of its rules would give, for each such line of the header: the kind
/// of finding that is expected, the edit, and the output.
fn faulty_outputs(test: &FileTest) -> Vec<(&str, &str, String)> {
    let run = |text: &str| apply(&test.pass(), text).unwrap().text;
    let lines =
        test.header().filter(|(key, _)| key.starts_with("FAULT") || key.starts_with("MISLEAD"));
    lines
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

#[test]
fn the_fault_that_each_rule_prevents_is_caught() {
    let tests = FileTest::all();
    let faults: Vec<_> = tests
        .iter()
        .flat_map(|test| faulty_outputs(test).into_iter().map(move |f| (test, f)))
        .collect();
    for info in PassInfo::all() {
        let has_fault = faults.iter().any(|(test, _)| test.pass().name().starts_with(info.name));
        assert!(has_fault, "no test breaks a rule of {}", info.name);
    }
    assert_none(faults.into_par_iter().filter_map(|(test, (kind, edit, after))| {
        let results = check(&test.text, &after, Budget::default());
        let found = results.iter().map(|result| match &result.verdict {
            Verdict::Miscompile(found) => found.finding.kind.name(),
            other => other.name(),
        });
        let found: Vec<_> = found.collect();
        (!found.contains(&kind)).then(|| format!("{:?} `{edit}`: {found:?}", test.path))
    }));
}

/// Each input, with each pass alone and with the pipeline.
fn assert_no_miscompile(paths: Vec<std::path::PathBuf>) {
    let passes = PassInfo::all().iter().map(|info| Transform::built_in(info.name).unwrap());
    let passes: Vec<_> = passes.chain([Transform::built_in_codegen()]).collect();
    let pairs: Vec<_> =
        paths.iter().flat_map(|path| passes.iter().map(move |p| (path, p))).collect();
    assert!(!pairs.is_empty());
    assert_none(pairs.into_par_iter().filter_map(|(path, pass)| {
        let before = std::fs::read_to_string(path).unwrap();
        let results = check(&before, &apply(pass, &before).unwrap().text, Budget::scaled(0.1));
        let found = results.into_iter().find(is_miscompile)?;
        Some(format!("{} on {path:?}: {:?}", pass.name(), found.verdict))
    }));
}

#[test]
fn no_pass_miscompiles_a_sample_or_bench_kernel() {
    assert_no_miscompile(["workloads/samples", "workloads/bench"].map(ir_files).concat());
}

#[test]
fn no_pass_miscompiles_the_input_of_a_case() {
    let cases = ir_files("check/tests/cases").into_iter();
    assert_no_miscompile(cases.filter(|path| path.ends_with("before.ll")).collect());
}
