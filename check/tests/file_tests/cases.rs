//! The folders of `tests/cases`: output of released LLVM versions, and traps for a checker.

use amdsim_check::{Budget, CheckOptions, FunctionResult, Verdict};
use amdsim_testing::{Suite, entries_of, repository, text_of};
use serde::Deserialize;

use crate::summary::summary;
use crate::support::{Pair, label, module};

pub fn add_tests(suite: &mut Suite) {
    let sets = entries_of("check/tests/cases");
    let folders: Vec<_> = sets.iter().flat_map(|set| entries_of(set)).collect();
    suite.add("verdict", &folders, gets_its_verdict);
    suite.add("no_alarm_against_itself", &folders, no_alarm_against_itself);
}

/// A folder's `case.toml`.
#[derive(Deserialize)]
struct Case {
    expect: String,
    /// For a miscompile, the kind of finding.
    kind: Option<String>,
    mcpu: String,
    /// The version whose correct output is `after-good.ll`.
    good_llvm: Option<u32>,
    /// Whether the fault is so hard to reach that `inconclusive` will do.
    #[serde(default)]
    or_inconclusive: bool,
}

impl Case {
    fn read(folder: &str) -> Self {
        toml::from_str(&text_of(&format!("{folder}/case.toml"))).unwrap()
    }

    fn options(&self) -> CheckOptions {
        let mut options = CheckOptions::default();
        options.target.mcpu = Some(self.mcpu.clone());
        options.always_run = true;
        options
    }
}

fn pair(folder: &str, before: &str, after: &str) -> Pair {
    let read = |name| module(&text_of(&format!("{folder}/{name}")));
    Pair { before: read(before), after: read(after) }
}

/// Asserts the worst verdict of `results`, and its kind if it is a miscompile.
fn assert_worst(results: &[FunctionResult], verdict: &str, kind: Option<&str>) {
    let first = |name| results.iter().find(|result| result.verdict.name() == name);
    let worst = ["miscompile", "inconclusive", "equivalent"].into_iter().find_map(first);
    let worst = worst.expect("a function that was run");
    let found = matches!(worst.verdict, Verdict::Miscompile(_)).then(|| label(&worst.verdict));
    assert_eq!((worst.verdict.name(), found), (verdict, kind), "{}", summary(worst));
}

fn gets_its_verdict(folder: &str) {
    let case = Case::read(folder);
    let results = pair(folder, "before.ll", "after.ll").check_and_replay(&case.options());
    if !(case.or_inconclusive
        && results.iter().all(|it| matches!(it.verdict, Verdict::Inconclusive(_))))
    {
        assert_worst(&results, &case.expect, case.kind.as_deref());
    }

    if case.good_llvm.is_some() || repository(folder).join("after-good.ll").exists() {
        let results = pair(folder, "before.ll", "after-good.ll").check(&case.options());
        assert_worst(&results, "equivalent", None);
    }
}

fn no_alarm_against_itself(folder: &str) {
    let mut options = Case::read(folder).options();
    options.seed = 1;
    options.budget = Budget::scaled(0.125);
    for file in ["before.ll", "after.ll"] {
        for result in pair(folder, file, file).check(&options) {
            assert!(
                !matches!(result.verdict, Verdict::Miscompile(_)),
                "{file}: {}",
                summary(&result)
            );
        }
    }
}
