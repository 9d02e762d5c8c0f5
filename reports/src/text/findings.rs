//! Miscompiles, warnings, failures and errors, each as one message.

use amdsim_campaign::{Answer, Checked, Diff, DiffLine, InputError, JobResult, Stage, Witness};
use amdsim_check::{Difference, Finding};
use annotate_snippets::Level;
use anstyle::{AnsiColor, Style};

use super::diagnostic::Diagnostic;
use super::{BOLD, Terminal, own_faults};
use crate::words::{self, command_line, count, printable, symbol};

/// The most lines of a diff or of a compiler's message, unless all are asked for.
const EXCERPT: usize = 40;

/// A message for each warning, miscompile and failure of `job`.
pub(crate) fn of_job(job: &JobResult, terminal: Terminal) -> Vec<String> {
    let own = |checked| warnings(checked, terminal).chain(miscompile(checked, terminal));
    job.functions.iter().flat_map(own).chain(failure(job, terminal)).collect()
}

/// The same of one function of `job`.
pub(crate) fn of_result(job: &JobResult, checked: &Checked, terminal: Terminal) -> Vec<String> {
    let failed = matches!(checked.answer, Answer::CompilerFailed).then(|| failure(job, terminal));
    warnings(checked, terminal)
        .chain(miscompile(checked, terminal))
        .chain(failed.flatten())
        .collect()
}

/// A message for each warning and miscompile of one function, without the diff.
pub(crate) fn of_function(checked: &Checked, terminal: Terminal) -> impl Iterator<Item = String> {
    warnings(checked, terminal).chain(accusation(checked, terminal))
}

fn warnings(checked: &Checked, terminal: Terminal) -> impl Iterator<Item = String> {
    let of_compiler = checked.warnings.iter().map(move |(stage, found)| {
        let title = title(stage, checked, "in", found);
        finding(terminal, Level::WARNING, &title, stage, found).render()
    });
    own_faults::messages(checked, terminal).into_iter().chain(of_compiler)
}

/// The message for a function that was miscompiled: the lines on both sides, the launch, the
/// values and the replay command, then what the pass did.
pub fn miscompile(checked: &Checked, terminal: Terminal) -> Option<String> {
    let text = accusation(checked, terminal)?;
    let stage = checked.answer.stage()?;
    // With no pass, the user gave both files and can compare them, so the diff needs `-v`.
    let shows_diff = stage.pass.is_some() || terminal.verbose;
    match &checked.diff {
        Some(diff) if shows_diff => Some(text + &what_changed(stage, diff, terminal)),
        _ => Some(text),
    }
}

fn accusation(checked: &Checked, terminal: Terminal) -> Option<String> {
    let Answer::Miscompile(stage, witness) = &checked.answer else { return None };
    let title = title(stage, checked, "miscompiles", &witness.finding);
    let message = finding(terminal, Level::ERROR, &title, stage, &witness.finding)
        .note("launch", &format!("{}, {}", words::processor(&checked.target), witness.summary));
    let message = match checked.in_baseline {
        Some(true) => message.note("baseline", "it is wrong on this launch too"),
        Some(false) => message.note("baseline", "it is not found wrong on this launch"),
        None => message,
    };
    Some(replay(message, witness).render())
}

/// `instcombine miscompiles @k: ...`.
fn title(stage: &Stage, checked: &Checked, verb: &str, finding: &Finding) -> String {
    let function = symbol(&checked.function);
    let message = &finding.message;
    match &stage.pass {
        Some(pass) if stage.after.assembly.is_some() && pass != "llc" => {
            format!("the machine code of {function} is first wrong after {pass}: {message}")
        }
        Some(pass) => format!("{pass} {verb} {function}: {message}"),
        None if message.starts_with(&format!("{function} ")) => message.clone(),
        None => format!("{function}: {message}"),
    }
}

fn finding(
    terminal: Terminal,
    level: Level<'static>,
    title: &str,
    stage: &Stage,
    finding: &Finding,
) -> Diagnostic {
    let (before, after) = match &finding.difference {
        Some(values) => (format!("before: {}", values.before), format!("after: {}", values.after)),
        None => ("before".to_owned(), "after".to_owned()),
    };
    let mut message = Diagnostic::new(terminal, level, Some(finding.kind.name()), title)
        .mark(&stage.after, finding.after.as_ref(), &after)
        .mark(&stage.after, finding.related.as_ref(), &related_label(finding))
        .mark(&stage.before, finding.before.as_ref(), &before);
    // The differing values are shown only if the title does not already hold them.
    let is_news = |values: &&Difference| {
        [&values.place, &values.before, &values.after].iter().any(|part| !title.contains(*part))
    };
    if let Some(values) = finding.difference.as_ref().filter(is_news) {
        let place = &values.place;
        let offset = values.offset;
        let text =
            format!("{place} at byte {offset} is {} before, {} after", values.before, values.after);
        message = message.note("value", &text);
    }
    if let Some(registers) = finding.after.as_ref().and_then(words::registers) {
        message = message.note("registers", &registers);
    }
    match finding.item() {
        Some(item) => message.note("work-item", &words::work_item(item)),
        None => message,
    }
}

fn related_label(finding: &Finding) -> String {
    let role = words::related(finding.kind);
    match finding.related.as_ref().and_then(|related| related.item) {
        Some(item) if Some(item) != finding.item() => {
            format!("{role}, in work-item {}", words::work_item(item))
        }
        _ => role.to_owned(),
    }
}

fn replay(mut message: Diagnostic, witness: &Witness) -> Diagnostic {
    if let Some(folder) = &witness.saved {
        message = message.verbatim("witness", &folder.join("launch.toml").to_string_lossy());
    }
    if !witness.replay.is_empty() {
        message = message.verbatim("replay", &command_line(&witness.replay));
    }
    match witness.saved {
        Some(_) => message,
        None => message.note("help", "--save-witness DIR saves both modules and the launch file"),
    }
}

fn what_changed(stage: &Stage, diff: &Diff, terminal: Terminal) -> String {
    let pass = printable(stage.pass.as_deref().unwrap_or("the change"));
    let step = stage.number.filter(|&number| number > 1);
    let step = step.map_or_else(String::new, |number| format!(", step {number},"));
    let line = |line: &DiffLine| {
        let style = match line {
            DiffLine::Removed(_) => AnsiColor::Red.on_default(),
            DiffLine::Added(_) => AnsiColor::Green.on_default(),
            DiffLine::Same(_) | DiffLine::Gap => Style::new(),
        };
        terminal.paint(style, printable(&line.to_string()).trim_end())
    };
    if diff.lines.is_empty() {
        return String::new();
    }
    let heading = match stage.after.assembly {
        Some(_) => "from code that is right to the wrong code:".to_owned(),
        None => format!("what {pass}{step} did:"),
    };
    let heading = terminal.paint(BOLD, &heading);
    format!("{heading}\n{}\n", excerpt(diff.lines.iter().map(line).collect(), terminal))
}

fn excerpt(mut lines: Vec<String>, terminal: Terminal) -> String {
    if lines.len() > EXCERPT + 1 && !terminal.verbose {
        let rest = lines.split_off(EXCERPT).len();
        lines.push(format!("... and {}; --verbose shows them", count(rest, "more line")));
    }
    lines.join("\n")
}

/// How the compiler failed, if it did.
pub(crate) fn failure(job: &JobResult, terminal: Terminal) -> Option<String> {
    let failure = job.failure.as_ref()?;
    let title = format!("{} {}", failure.pass, failure.kind);
    let mut message = Diagnostic::new(terminal, Level::ERROR, Some("compiler-failed"), &title)
        .verbatim("input", &job.file);
    if !failure.message.is_empty() {
        let lines = failure.message.lines().map(str::to_owned).collect();
        message = message.verbatim("message", &excerpt(lines, terminal));
    }
    Some(message.render())
}

/// A mistake in a file, with its line.
pub fn input_error(mistake: &InputError, terminal: Terminal) -> String {
    match mistake.position {
        Some(at) => Diagnostic::new(terminal, Level::ERROR, None, &mistake.message)
            .mark_word(&mistake.file, at.line, &mistake.line, at.column)
            .render(),
        None => error(&mistake.to_string(), terminal),
    }
}

/// A mistake that has no place.
pub fn error(message: &str, terminal: Terminal) -> String {
    let level = terminal.paint(AnsiColor::BrightRed.on_default().bold(), "error");
    format!("{level}: {}\n", printable(message))
}
