//! The verdicts of `check`.

use std::collections::BTreeMap;

use amdsim_campaign::{
    Answer, Checked, Cost, Depth, JobResult, Status, demangled, demangled_in, display_name,
};
use amdsim_check::{FindingKind, Reason};
use amdsim_passes::{Remark, RemarkKind};

use super::{BOLD, Terminal, findings, status_style};
use crate::Batch;
use crate::batch::tally_words;
use crate::source_text::SourceText;
use crate::words::{self, count, symbol};

/// The column at which what follows a verdict starts.
const INDENT: usize = 18;
/// The most remarks of a pass on one function, unless all are asked for.
const REMARKS: usize = 4;

/// Each finding, then each function's verdict, then a summary. Of several jobs, those in which
/// nothing is wrong take one line each.
pub fn check(batch: &Batch, terminal: Terminal) -> String {
    let brief = batch.jobs.len() > 1 && !terminal.verbose;
    let mut text = String::new();
    for job in &batch.jobs {
        for message in findings::of_job(job, terminal) {
            text += &format!(
                "{}{message}\n",
                if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" }
            );
        }
        text += &verdicts(job, brief, terminal);
    }
    if terminal.verbose {
        for skipped in &batch.skipped {
            text += &terminal.indented(&format!("skipped {skipped}"), 0);
        }
    }
    if batch.functions().count() + batch.errors.len() + batch.skipped.len() > 1
        || batch.jobs.is_empty() && !batch.skipped.is_empty()
    {
        let style = batch.worst().map(status_style).unwrap_or_default();
        text += &format!("\n{}\n", terminal.paint(style, &batch.summary()));
    }
    text
}

fn verdicts(job: &JobResult, brief: bool, terminal: Terminal) -> String {
    let mut processors: Vec<_> =
        job.functions.iter().map(|checked| words::processor_and_origin(&checked.target)).collect();
    processors.sort_unstable();
    processors.dedup();
    let mut text =
        format!("{} on {}", terminal.paint(BOLD, &words::subject(job)), processors.join(", "));
    let has_one_depth = job.functions.windows(2).all(|two| two[0].depth == two[1].depth);
    if has_one_depth {
        text += &format!(", in {}", words::depth(job.functions[0].depth));
    }
    if brief {
        text += &format!(
            ": {}",
            tally_words(job.functions.iter().map(|it| it.answer.status())).join(", ")
        );
        let shallow = job.functions.iter().filter(|it| it.depth == Depth::Ir).count();
        text.extend(
            (!has_one_depth).then(|| format!("; {shallow} in IR, the rest in machine code")),
        );
    } else if job.steps > 1 {
        text += &format!(", {}", count(job.steps, "step"));
    }
    text.push('\n');

    let mut remarks: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for remark in &job.remarks {
        remarks.entry(remark.function.as_deref()).or_default().push(remark);
    }
    for checked in &job.functions {
        let status = checked.answer.status();
        if brief && status >= Status::Equivalent {
            continue;
        }
        let verdict = terminal.paint(status_style(status), &format!("{:15}", status.to_string()));
        text += &format!("  {verdict} {}", symbol(&checked.function));
        if demangled(&checked.function).is_some() {
            text += &format!(" (@{})", display_name(&checked.function));
        }
        if processors.len() > 1 {
            text += &format!(" on {}", words::processor(&checked.target));
        }
        if !has_one_depth {
            text += &format!(", in {}", words::depth(checked.depth));
        }
        text.push('\n');
        let mut lines = details(job, checked);
        if !brief && let Some(before) = &checked.before {
            lines.push(costs(before, checked.after.as_ref()));
        }
        if !brief && let Some(own) = remarks.get(&Some(&*checked.function)) {
            lines.extend(remark_lines(own, terminal));
        }
        text.extend(lines.iter().map(|line| terminal.indented(line, INDENT)));
    }
    let general =
        if brief { None } else { remarks.get(&None).map(|own| remark_lines(own, terminal)) };
    let notes = job.notes.iter().map(|note| format!("note: {note}"));
    text.extend(general.into_iter().flatten().chain(notes).map(|line| terminal.indented(&line, 2)));
    text
}

/// What stands behind a verdict, and what the user can do about it.
fn details(job: &JobResult, checked: &Checked) -> Vec<String> {
    let step = |word: &str| match checked.answer.stage().and_then(|stage| stage.pass.as_ref()) {
        Some(pass) if job.pass.as_ref() != Some(pass) => format!(" {word} {pass}"),
        _ => String::new(),
    };
    let notes = checked.notes.iter().map(|note| format!("note: {note}"));
    match &checked.answer {
        Answer::Miscompile(_, witness) => {
            let blamed = step(if checked.depth == Depth::Machine { "after" } else { "by" });
            [format!("{}{blamed}", witness.finding.kind)].into_iter().chain(notes).collect()
        }
        Answer::Inconclusive(stage, reason) => {
            let why = reason.to_string();
            let mut lines =
                vec![format!("{} [{}{}]", demangled_in(&why), reason.name(), step("at"))];
            lines.extend(reason.location().map(|at| {
                if let Some(at) = &at.source
                    && let Some(line) =
                        SourceText::of(at).as_ref().and_then(|text| text.line(at.line))
                {
                    return format!("at {}: {}", words::source_line(at), line.trim());
                }
                let file = at.position.and_then(|position| {
                    // A reason has a line number but no side, so look for its instruction in both.
                    let is_own = |line: &str| {
                        line.split_whitespace().next() == at.text.split_whitespace().next()
                    };
                    let side = [&stage.before, &stage.after]
                        .into_iter()
                        .find(|side| side.line(position.line).is_some_and(is_own))?;
                    Some(format!("{}:{}", display_name(&side.text_name()), position.line))
                });
                format!("at {}: {}", file.unwrap_or_else(|| symbol(&at.function)), at.text.trim())
            }));
            lines.push(format!("help: {}", checked.advice(reason)));
            if let (Reason::AlwaysUndefined(fault), None) = (&**reason, &checked.own_faults) {
                let kind = FindingKind::Fault(fault.kind);
                lines.extend(
                    kind.changes_no_value().then(|| format!("help: {}", words::allow_offer(kind))),
                );
            }
            lines.extend(notes);
            lines
        }
        Answer::Equivalent => {
            let spanned = (!checked.undecided.is_empty()).then(|| {
                format!("checked only as part of the whole: {}", checked.undecided.join(", "))
            });
            [words::evidence(checked)].into_iter().chain(spanned).chain(notes).collect()
        }
        Answer::CompilerFailed | Answer::Unchanged => notes.collect(),
    }
}

/// `occupancy 8 → 4 (limited by LDS), LDS 0 → 16384 B, scratch 64 → 0 B`.
fn costs(before: &Cost, after: Option<&Cost>) -> String {
    let last = after.unwrap_or(before);
    let figure = |get: fn(&Cost) -> u64| match (get(before), get(last)) {
        (old, new) if old == new => old.to_string(),
        (old, new) => format!("{old} → {new}"),
    };
    let mut qualifiers = Vec::new();
    qualifiers.extend(last.resources.registers.estimated.then(|| "estimate".to_owned()));
    qualifiers.extend(
        (!last.llc.limits.is_empty()).then(|| format!("limited by {}", words::limits(&last.llc))),
    );
    let qualifiers =
        if qualifiers.is_empty() { String::new() } else { format!(" ({})", qualifiers.join(", ")) };
    format!(
        "occupancy {}{qualifiers}, LDS {} B{}, scratch {} B",
        figure(|cost| cost.llc.waves.into()),
        figure(|cost| cost.resources.static_lds),
        if last.resources.has_dynamic_lds { " + dynamic" } else { "" },
        figure(|cost| cost.resources.scratch.bytes),
    )
}

fn remark_lines(remarks: &[&Remark], terminal: Terminal) -> Vec<String> {
    let shown = if terminal.verbose || remarks.len() == REMARKS + 1 { usize::MAX } else { REMARKS };
    let line = |remark: &&Remark| match remark.kind {
        RemarkKind::Warning => format!("compiler: {}", remark.message),
        _ => format!("note: {}", remark.message),
    };
    let rest = remarks.len().checked_sub(shown).filter(|&rest| rest > 0);
    let rest = rest.map(|rest| format!("... and {rest} more; --verbose shows them"));
    remarks.iter().take(shown).map(line).chain(rest).collect()
}
