//! The examples of `docs/verdicts.md`: each kind of finding has one, and it gives that kind.

use std::fs;

use amdsim_check::{CheckOptions, FindingKind, FunctionResult};
use rayon::prelude::*;

use crate::support::{Pair, assert_none, label, path, summary};

fn example(manual: &str, kind: FindingKind) -> Pair {
    let (_, rest) = manual
        .split_once(&format!("### `{kind}`\n"))
        .unwrap_or_else(|| panic!("{kind} has no section"));
    let section = rest.split("\n#").next().unwrap();
    Pair::from_diff(
        section
            .split("```")
            .nth(1)
            .and_then(|block| block.strip_prefix("diff\n"))
            .expect("an example"),
    )
}

fn failures(
    holds: impl Fn(&Pair, FindingKind) -> Result<(), Vec<FunctionResult>> + Sync,
) -> Vec<String> {
    let manual = fs::read_to_string(path("../docs/verdicts.md")).unwrap().replace('\r', "");
    let failure = |kind| {
        let results = holds(&example(&manual, kind), kind).err()?;
        Some(format!("{kind}: {}", results.iter().map(summary).collect::<Vec<_>>().join("; ")))
    };
    FindingKind::all().collect::<Vec<_>>().into_par_iter().filter_map(failure).collect()
}

#[test]
fn each_example_gives_its_kind_and_replays() {
    assert_none(failures(|pair, kind| {
        let results = pair.check_and_replay(&CheckOptions::default());
        if results.iter().any(|result| label(&result.verdict) == kind.name()) {
            Ok(())
        } else {
            Err(results)
        }
    }));
}

#[test]
fn an_allowed_kind_becomes_a_warning() {
    assert_none(failures(|pair, kind| {
        let mut options = CheckOptions::default();
        options.allow = vec![kind];
        let results = pair.check(&options);
        let is_warned =
            results.iter().flat_map(|result| &result.warnings).any(|warning| warning.kind == kind);
        // The run goes on, and may then give a finding of another kind.
        let has_gone_on = results.iter().any(|result| result.verdict.name() == "miscompile");
        let is_gone = results.iter().all(|result| label(&result.verdict) != kind.name());
        if is_gone && (is_warned || has_gone_on) { Ok(()) } else { Err(results) }
    }));
}
