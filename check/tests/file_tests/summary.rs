//! Verdicts as the message of a failed test shows them.

use amdsim_check::{FunctionResult, Verdict};

use crate::support::label;

/// A verdict in one line.
pub fn summary(result: &FunctionResult) -> String {
    let detail = match &result.verdict {
        Verdict::Miscompile(found) => found.finding.message.clone(),
        Verdict::Inconclusive(reason) => reason.to_string(),
        _ => format!("{:?}", result.evidence),
    };
    format!("@{} is {}: {detail}", result.function, label(&result.verdict))
}
