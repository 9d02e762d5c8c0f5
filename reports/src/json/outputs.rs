//! The fields of `run` about a kernel's outputs.

use amdsim_check::{RunResult, UninitialisedRead};
use serde_json::{Value, json};

use super::parts::location;

pub(super) fn outputs(result: &RunResult) -> Value {
    let read =
        |read: &UninitialisedRead| json!({ "at": location(&read.at), "memory": read.memory });
    json!({
        "printed": result.outcome.printed.iter().map(|printed| json!({
            "text": printed.text,
            "stream": if printed.is_error { "stderr" } else { "stdout" },
            "work_item": printed.actor.map(|actor| actor.item),
        })).collect::<Vec<_>>(),
        "unprinted": result.outcome.unprinted,
        "unknown_calls": result.unknown_calls.iter().map(|(name, at)| json!({
            "name": name,
            "at": location(at),
        })).collect::<Vec<_>>(),
        "uninitialised": result.uninitialised.iter().map(|output| json!({
            "message": output.to_string(),
            "element": output.element,
            "count": output.count,
            "read": read(&output.read),
            "store": output.store.as_ref().map(location),
        })).collect::<Vec<_>>(),
        "uninitialised_cause": result.uninitialised_cause.as_ref().map(read),
        "compared": result.compared,
        "mismatches": result.mismatches.iter().map(|mismatch| json!({
            "message": mismatch.to_string(),
            "element": mismatch.element,
            "index": mismatch.index,
            "found": mismatch.found,
            "expected": mismatch.expected,
            "count": mismatch.count,
            "total": mismatch.total,
            "largest_error": mismatch.largest_error,
            "atol": mismatch.tolerance.absolute,
            "rtol": mismatch.tolerance.relative,
            "store": mismatch.store.as_ref().map(location),
        })).collect::<Vec<_>>(),
    })
}
