//! What `run` says.

use amdsim_campaign::Status;
use amdsim_check::{FaultReport, FindingKind};
use amdsim_sim::TraceStep;
use annotate_snippets::Level;

use super::diagnostic::Diagnostic;
use super::{BOLD, Terminal, status_style};
use crate::Run;
use crate::words::{self, count, symbol};

/// The launch, a message for each fault and race, and how the run ended.
pub fn run(run: &Run<'_>, terminal: Terminal) -> String {
    let result = run.result;
    let function = terminal.paint(BOLD, &symbol(run.function));
    let mut text = format!("{function} on {}\n", words::processor_and_origin(&result.target));
    text += &terminal.indented(run.launch, 2);
    text += &trace(run, terminal);

    let warnings = result.warnings.iter().map(|report| (Level::WARNING, report));
    let errors = result.races.iter().chain(&result.fault).map(|report| (Level::ERROR, report));
    let mut messages: Vec<_> =
        warnings.chain(errors).map(|(level, report)| fault(run, level, report, terminal)).collect();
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
            _ => message.note("help", reason.advice()),
        }
        .render()
    }));
    if !messages.is_empty() {
        text += &format!("\n{}\n", messages.join("\n"));
    }

    let (status, ending) = match (&result.fault, &result.stopped, result.races.len()) {
        (Some(_), ..) => (Status::Miscompile, "stopped by a fault".to_owned()),
        (_, Some(amdsim_check::Reason::GuessedProcessor(_)), _) => {
            (Status::Inconclusive, "finished on a doubtful processor".to_owned())
        }
        (_, Some(_), _) => (Status::Inconclusive, "stopped early".to_owned()),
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
    let mut message = Diagnostic::new(terminal, level, Some(report.kind.into()), &report.message)
        .mark(run.source, Some(&report.at), &report.at.item.map(who).unwrap_or_default())
        .mark(run.source, report.related.as_ref(), &other.map_or(role.to_owned(), who));
    if let Some(registers) = words::registers(&report.at) {
        message = message.note("registers", &registers);
    }
    if report.at.function == run.function {
        message.render()
    } else {
        message.note("in", &symbol(&report.at.function)).render()
    }
}
