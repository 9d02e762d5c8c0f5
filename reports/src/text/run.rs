//! What `run` says.

use amdsim_campaign::Status;
use amdsim_check::{FaultReport, FindingKind};
use amdsim_sim::{FaultKind, TraceStep};
use annotate_snippets::Level;

use super::diagnostic::Diagnostic;
use super::{BOLD, Terminal, outputs, status_style};
use crate::Run;
use crate::words::{self, count, symbol};

/// The launch, a message for each fault and race, and how the run ended.
pub fn run(run: &Run<'_>, terminal: Terminal) -> String {
    let result = run.result;
    let function = terminal.paint(BOLD, &symbol(run.function));
    let mut text = format!("{function} on {}\n", words::processor_and_origin(&result.target));
    text += &terminal.indented(run.launch, 2);
    text += &trace(run, terminal);
    text += &outputs::printed(run);

    let warnings = result.warnings.iter().map(|report| (Level::WARNING, report));
    let errors = result.races.iter().chain(&result.fault).map(|report| (Level::ERROR, report));
    let mut messages: Vec<_> =
        warnings.chain(errors).map(|(level, report)| fault(run, level, report, terminal)).collect();
    messages.splice(0..0, outputs::warnings(run, terminal));
    messages.extend(result.mismatches.iter().map(|it| outputs::mismatch(run, it, terminal)));
    messages.extend(result.stopped.as_ref().map(|reason| {
        let message =
            Diagnostic::new(terminal, Level::ERROR, Some(reason.name()), &reason.to_string()).mark(
                run.source,
                reason.location(),
                "",
            );
        match reason {
            amdsim_check::Reason::BudgetSpent => {
                message.note("help", "the kernel may not end; --max-steps 0 lifts the limit")
            }
            amdsim_check::Reason::Unsupported { what, .. }
                if what.starts_with("the unknown function") =>
            {
                message.note(
                    "help",
                    "link in a definition, or go on with made-up results by --allow-unknown-calls",
                )
            }
            _ => message.note("help", reason.advice()),
        }
        .render()
    }));
    if !messages.is_empty() {
        text += &format!("\n{}\n", messages.join("\n"));
    } else if !result.outcome.printed.is_empty() {
        text.push('\n');
    }

    let (status, ending) = match (&result.fault, &result.stopped, result.races.len()) {
        (Some(_), ..) => (Status::Miscompile, "stopped by a fault".to_owned()),
        (_, Some(amdsim_check::Reason::GuessedProcessor(_)), _) => {
            (Status::Inconclusive, "finished on a doubtful processor".to_owned())
        }
        (_, Some(_), _) => (Status::Inconclusive, "stopped early".to_owned()),
        (.., 0) if !result.mismatches.is_empty() => (
            Status::Miscompile,
            format!("finished with {}", count(result.mismatches.len(), "wrong output")),
        ),
        (.., 0) if result.compared > 0 => (
            Status::Equivalent,
            format!("finished with {} as expected", count(result.compared, "output")),
        ),
        (.., 0) => (Status::Equivalent, "finished".to_owned()),
        (.., races) => (Status::Miscompile, format!("finished with {}", count(races, "race"))),
    };
    text + &format!(
        "{} after {} in {:.3} s\n",
        terminal.paint(status_style(status), &ending),
        count(result.outcome.steps, "wave instruction"),
        result.outcome.elapsed.as_secs_f64(),
    )
}

/// A line for each instruction, then the values of its active lanes, shortened where they are
/// equal or rise evenly.
fn trace(run: &Run<'_>, terminal: Terminal) -> String {
    let digits = run.result.target.wave_size as usize / 4;
    let mut text = String::new();
    for (step, line, instruction) in run.trace() {
        text += &format!("{line:>5}  {:0digits$x}  {}\n", step.exec, words::printable(instruction));
        let values = match &step.values[..] {
            [] => continue,
            [first, rest @ ..] if rest.iter().all(|value| value == first) => first.clone(),
            all @ [first, second, _, _, .., last] if has_even_steps(all) => {
                format!("{first} {second} ... {last}")
            }
            values => values.join(" "),
        };
        text += &terminal.indented(&format!("= {values}"), digits + 11);
    }
    if run.result.outcome.trace.len() == TraceStep::LIMIT {
        text += &format!("The trace stops after {} instructions.\n", TraceStep::LIMIT);
    }
    if text.is_empty() { text } else { format!("\n line  {:digits$}  instruction\n{text}", "exec") }
}

/// Whether `values` are integers or addresses that all lie equally far apart.
fn has_even_steps(values: &[String]) -> bool {
    let number = |value: &String| match value.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(i128::from),
        None => value.parse::<i64>().ok().map(i128::from),
    };
    let numbers: Option<Vec<_>> = values.iter().map(number).collect();
    numbers
        .is_some_and(|all| all.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]))
}

fn fault(run: &Run<'_>, level: Level<'static>, report: &FaultReport, terminal: Terminal) -> String {
    let who = |item| format!("work-item {}", words::work_item(item));
    let other = report.related.as_ref().and_then(|related| related.item);
    let other = other.filter(|&item| Some(item) != report.at.item);
    let role = words::related(FindingKind::Fault(report.kind));
    let is_error = level == Level::ERROR;
    let mut message = Diagnostic::new(terminal, level, Some(report.kind.into()), &report.message)
        .mark(run.source, Some(&report.at), &report.at.item.map(who).unwrap_or_default())
        .mark(run.source, report.related.as_ref(), &other.map_or(role.to_owned(), who));
    if let Some(read) = &run.result.uninitialised_cause
        && run.result.fault.as_ref() == Some(report)
    {
        message = outputs::with_cause(message, run, read);
    }
    if let Some(registers) = words::registers(&report.at) {
        message = message.note("registers", &registers);
    }
    // A run goes on past any false claim with the values that it has.
    let kind = FindingKind::Fault(report.kind);
    let may_be_in_library = report.at.function != run.function || report.at.source.is_none();
    let is_claim = kind.changes_no_value() || may_be_in_library && kind.is_false_claim();
    let is_unset =
        report.kind == FaultKind::FalseNoundef && run.result.uninitialised_cause.is_some();
    if is_error && is_unset {
        message = message.note("help", words::NOUNDEF_OFFER);
    } else if is_error && is_claim && run.source.assembly.is_none() {
        message = message.note("help", &words::allow_offer(kind));
    }
    let has_stack = report.at.source.as_ref().is_some_and(|at| !at.stack.is_empty());
    if report.at.function == run.function || has_stack {
        message.render()
    } else {
        message.note("in", &symbol(&report.at.function)).render()
    }
}
