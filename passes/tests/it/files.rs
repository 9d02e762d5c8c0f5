//! The built-in passes on the file tests, and on every sample, bench kernel and case.

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Input, Llc, Opt, PassInfo, RemarkKind, Step, Transform};

use crate::file_test::{FileTest, apply, ir_files};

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

#[test]
fn each_file_gives_what_its_header_says() {
    let mut failures = String::new();
    for test in FileTest::all() {
        let path = test.path.display();
        let step =
            apply(&test.pass(), &test.text).unwrap_or_else(|error| panic!("{path}: {error}"));
        let unmet = unmet(&test, &step).join("\n");
        if !unmet.is_empty() {
            failures += &format!("{path}\n{unmet}\n{:#?}\n{}\n", step.remarks, step.text);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn each_pass_has_a_file_in_which_it_fires_and_one_in_which_it_must_not() {
    let tests = FileTest::all();
    for info in PassInfo::all() {
        let own = || tests.iter().filter(|test| test.pass().name().starts_with(info.name));
        let idle = own().filter(|test| test.header().any(|(key, _)| key == "UNCHANGED")).count();
        assert!(0 < idle && idle < own().count(), "{}", info.name);
    }
}

/// Every input with its name: file tests, samples, bench kernels, and each case's `before.ll`.
fn inputs() -> impl Iterator<Item = (String, String)> {
    let cases =
        ir_files("check/tests/cases").into_iter().filter(|path| path.ends_with("before.ll"));
    let others = ["passes/tests/files", "workloads/samples", "workloads/bench"].map(ir_files);
    let paths = others.into_iter().flatten().chain(cases);
    paths.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap()))
}

fn each_pass() -> Vec<Transform> {
    PassInfo::all().iter().map(|info| Transform::built_in(info.name).unwrap()).collect()
}

#[test]
fn a_pass_reports_a_change_exactly_when_it_makes_one() {
    let passes = each_pass();
    for (name, text) in inputs() {
        let printed = amdsim_ir::parse(&text).unwrap().to_string();
        for pass in &passes {
            let step = apply(pass, &text).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(fired(&step), step.text != printed, "{} on {name}", pass.name());
        }
    }
}

#[test]
#[ignore = "needs opt-22 and llc-22"]
fn llvm_accepts_each_output_whose_input_it_accepts() {
    let verify = Transform::llvm_passes(Opt::find("opt-22").unwrap(), "verify").unwrap();
    let llc = Llc::find("llc-22").unwrap();
    let target = TargetOptions::default();
    let accept = |text: &str| {
        let module = amdsim_ir::parse(text).unwrap();
        let input = Input::new(text, &module, &target);
        verify.apply(input).and_then(|_| llc.assembly(input)).map(drop)
    };
    let mut passes = each_pass();
    let mut failures = String::new();
    let mut accepted = 0;
    passes.push(Transform::built_in_codegen());
    for (name, text) in inputs() {
        for pass in &passes {
            let step = apply(pass, &text).unwrap_or_else(|error| panic!("{name}: {error}"));
            match fired(&step).then(|| accept(&step.text)) {
                Some(Ok(())) => accepted += 1,
                Some(Err(error)) if accept(&text).is_ok() => {
                    failures += &format!("{} on {name}: {error}\n", pass.name());
                }
                _ => {}
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
    assert!(accepted > 500, "LLVM read only {accepted} outputs");
}
