//! The folders of `tests/cases`: output of released LLVM versions, and traps for a checker.

use std::fs;
use std::path::{Path, PathBuf};

use amdsim_check::{Budget, CheckOptions, Verdict};
use rayon::prelude::*;
use serde::Deserialize;

use crate::support::{Pair, assert_none, entries, module, path, summary};

#[derive(Deserialize)]
struct Case {
    expect: String,
    mcpu: String,
}

fn folders() -> Vec<PathBuf> {
    ["core", "llvm", "traps"]
        .iter()
        .flat_map(|set| entries(&path("tests/cases").join(set)))
        .collect()
}

fn load(folder: &Path, before: &str, after: &str) -> Option<(Pair, Case, CheckOptions)> {
    let read = |name| fs::read_to_string(folder.join(name));
    let case: Case = toml::from_str(&read("case.toml").unwrap()).unwrap();
    let pair = Pair { before: module(&read(before).ok()?), after: module(&read(after).ok()?) };
    let mut options = CheckOptions::default();
    (options.target.mcpu, options.always_run) = (Some(case.mcpu.clone()), true);
    Some((pair, case, options))
}

fn failure(folder: &Path, after: &str, expect: Option<&str>) -> Option<String> {
    let (pair, case, options) = load(folder, "before.ll", after)?;
    let results = pair.check_and_replay(&options);
    let has = |name| results.iter().any(|result| result.verdict.name() == name);
    let verdict = ["miscompile", "inconclusive", "equivalent"].into_iter().find(|name| has(*name));
    let expect = expect.unwrap_or(&case.expect);
    let found = || results.iter().map(summary).collect::<Vec<_>>().join("; ");
    (verdict != Some(expect))
        .then(|| format!("{}/{after} should be {expect}: {}", folder.display(), found()))
}

#[test]
fn each_case_gets_its_verdict_and_its_witness_replays() {
    assert_none(
        folders()
            .par_iter()
            .filter_map(|folder| failure(folder, "after.ll", None))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn correct_output_of_other_versions_is_equivalent() {
    let failed = |folder: &PathBuf| failure(folder, "after-good.ll", Some("equivalent"));
    assert_none(folders().par_iter().filter_map(failed).collect::<Vec<_>>());
}

#[test]
fn no_module_miscompiles_itself() {
    let failed = |folder: &PathBuf| {
        let sides =
            ["before.ll", "after.ll"].into_iter().filter_map(|name| load(folder, name, name));
        let results = sides.flat_map(|(pair, _, mut options)| {
            (options.seed, options.budget) = (1, Budget::scaled(0.125));
            pair.check(&options)
        });
        let alarms = results.filter(|result| matches!(result.verdict, Verdict::Miscompile(_)));
        alarms
            .map(|result| format!("{}: {}", folder.display(), summary(&result)))
            .collect::<Vec<_>>()
    };
    assert_none(folders().par_iter().flat_map(failed).collect::<Vec<_>>());
}
