//! What `run` says about a kernel's outputs: its printing, uninitialised values and expected ones.

use amdsim_campaign::display_name;
use amdsim_check::{Location, Mismatch, UninitialisedOutput, UninitialisedRead};
use amdsim_sim::Printed;
use annotate_snippets::Level;

use super::Terminal;
use super::diagnostic::Diagnostic;
use crate::Run;
use crate::words::{self, count, symbol};

/// What the kernel printed, after an empty line.
pub(super) fn printed(run: &Run<'_>) -> String {
    let outcome = &run.result.outcome;
    let all: String = outcome.printed.iter().map(|printed| printed.text.as_str()).collect();
    let mut text = String::new();
    for line in all.lines() {
        text += &line.split('\t').map(display_name).collect::<Vec<_>>().join("\t");
        text.push('\n');
    }
    if outcome.unprinted > 0 {
        text += &format!(
            "The output stops at {} messages or {} MiB, and leaves out {}.\n",
            Printed::MAX_COUNT,
            Printed::MAX_BYTES >> 20,
            count(outcome.unprinted, "message"),
        );
    }
    if text.is_empty() { text } else { format!("\n{text}") }
}

/// A warning for each unknown function and each uninitialised output.
pub(super) fn warnings(run: &Run<'_>, terminal: Terminal) -> Vec<String> {
    let unknown = run.result.unknown_calls.iter().map(|(name, at)| {
        let title = format!("{} is only declared, so its results are made up", symbol(name));
        Diagnostic::new(terminal, Level::WARNING, Some("unknown-call"), &title)
            .mark(run.source, Some(at), "")
            .render()
    });
    let outputs =
        run.result.uninitialised.iter().map(|output| uninitialised(run, output, terminal));
    unknown.chain(outputs).collect()
}

/// `verb`, with the work-item of `at`.
fn by(verb: &str, at: Option<&Location>) -> String {
    match at.and_then(|at| at.item) {
        Some(item) => format!("{verb} by work-item {}", words::work_item(item)),
        None => verb.to_owned(),
    }
}

fn uninitialised(run: &Run<'_>, output: &UninitialisedOutput, terminal: Terminal) -> String {
    let UninitialisedOutput { read, store, .. } = output;
    let store = store.as_ref().filter(|store| store.position != read.at.position);
    let verb = if read.memory.is_some() { "read" } else { "used" };
    let mut message =
        Diagnostic::new(terminal, Level::WARNING, Some("uninitialised"), &output.to_string())
            .mark(run.source, Some(&read.at), &by(verb, Some(&read.at)))
            .mark(run.source, store, "stored here");
    if output.count > 1 {
        message = message.note("note", &format!("{} elements are uninitialised", output.count));
    }
    with_advice(message, read).render()
}

/// `message`, which is about a fault, with the read that causes it.
pub(super) fn with_cause(
    message: Diagnostic,
    run: &Run<'_>,
    read: &UninitialisedRead,
) -> Diagnostic {
    let message =
        message.mark(run.source, Some(&read.at), "the uninitialised value comes from here");
    with_advice(message.note("note", &format!("it comes from {read}")), read)
}

fn with_advice(message: Diagnostic, read: &UninitialisedRead) -> Diagnostic {
    if read.memory.as_ref().is_some_and(|memory| memory.starts_with("LDS")) {
        message.note(
            "help",
            "if another work-item should have written it, --races finds a missing barrier",
        )
    } else {
        message
    }
}

pub(super) fn mismatch(run: &Run<'_>, mismatch: &Mismatch, terminal: Terminal) -> String {
    let Mismatch { store, tolerance, largest_error, .. } = mismatch;
    let mut message =
        Diagnostic::new(terminal, Level::ERROR, Some("mismatch"), &mismatch.to_string()).mark(
            run.source,
            store.as_ref(),
            &by("last stored", store.as_ref()),
        );
    if store.is_none() {
        message = message.note("note", &format!("the kernel never stores to {}", mismatch.element));
    }
    let mut bounds = format!("atol = {:?}, rtol = {:?}", tolerance.absolute, tolerance.relative);
    bounds.extend(largest_error.map(|error| format!("; the largest error is {error:.3e}")));
    message.note("tolerance", &bounds).render()
}
