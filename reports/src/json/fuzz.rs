//! The results of `fuzz` and `reduce`.

use std::path::Path;

use amdsim_campaign::Bug;
use amdsim_campaign::fuzz::{Saved, Summary};
use serde_json::{Value, json};

use super::document;

/// The result of `fuzz`.
pub fn fuzz(summary: &Summary) -> String {
    let list = |all: &[Saved]| all.iter().map(saved).collect::<Vec<_>>();
    document(json!({
        "kernels": summary.kernels,
        "seconds": summary.seconds,
        "seconds_on_findings": summary.seconds_on_findings,
        "findings": list(&summary.findings),
        "failures": list(&summary.failures),
        "total_kernels": summary.total.kernels(),
        "verdicts": summary.total,
        "unsupported": summary.unsupported,
        "waiting": summary.waiting,
        "instruction_forms": summary.instruction_forms,
    }))
}

fn saved(saved: &Saved) -> Value {
    json!({
        "dir": saved.dir.to_string_lossy(),
        "kind": saved.cause.kind,
        "pass": saved.pass,
        "stage": saved.cause.depth,
        "message": saved.message,
        "constructs": saved.cause.constructs,
        "hits": saved.hits,
        "seed": saved.seed,
        "lines": saved.lines,
        "reduced": saved.reduced,
        "known": saved.known,
    })
}

/// The result of `reduce`: the bug as it was found, the same reduced, and where that is saved.
pub fn reduce(found: &Bug, reduced: &Bug, dir: &Path) -> String {
    document(json!({
        "dir": dir.to_string_lossy(),
        "kind": reduced.kind(),
        "pass": reduced.pass(),
        "stage": reduced.depth(),
        "lines": reduced.lines(),
        "original_lines": found.lines(),
        "known": reduced.filing().and_then(|filing| filing.known.as_ref()),
    }))
}
