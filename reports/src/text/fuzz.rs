//! The outcomes of fuzzing and of reduction.

use std::path::Path;

use amdsim_campaign::fuzz::{Saved, Summary, Tally};
use amdsim_campaign::{Answer, Bug, Checked, Depth, Status, Symptom, display_name};

use super::{Terminal, status_style};
use crate::words::{self, count};

/// The most things that a summary names as not modelled.
const MOST_UNSUPPORTED: usize = 3;

/// One cause: its folder, how often it was met, and what goes wrong.
pub fn cause(saved: &Saved, terminal: Terminal) -> String {
    let constructs: Vec<_> = saved.cause.constructs.iter().map(String::as_str).collect();
    let mut facts = vec![count(saved.hits, "kernel"), count(saved.lines, "line")];
    facts.extend((!saved.reduced).then(|| "not reduced".to_owned()));
    let depth = if saved.cause.depth == Depth::Machine { ", in machine code" } else { "" };
    let mut text = format!("{}{depth}: {}", saved.pass, saved.message);
    if !constructs.is_empty() {
        text += &format!(" [{}]", constructs.join(", "));
    }
    let dir = saved.dir.to_string_lossy();
    let dir = terminal.paint(status_style(Status::Miscompile), &display_name(&dir));
    let known = saved.known.as_ref().map(|known| terminal.indented(&words::upstream(known), 4));
    format!(
        "{dir} ({})\n{}{}",
        facts.join(", "),
        terminal.indented(&text, 4),
        known.unwrap_or_default()
    )
}

/// The verdicts that any kernel had, with their numbers.
pub fn tally(tally: &Tally) -> String {
    let counts = [
        (Status::Miscompile, tally.miscompile),
        (Status::CompilerFailed, tally.compiler_failed),
        (Status::Inconclusive, tally.inconclusive.values().sum()),
        (Status::Equivalent, tally.equivalent),
        (Status::Unchanged, tally.unchanged),
    ];
    let seen = counts.iter().filter(|(_, number)| *number > 0);
    let mut parts: Vec<_> = seen.map(|(status, number)| format!("{number} {status}")).collect();
    parts.extend(
        (tally.in_baseline > 0).then(|| format!("{} wrong in the baseline too", tally.in_baseline)),
    );
    parts.join(", ")
}

/// The causes in a campaign's folder, and the totals. Causes that are not known come first, and then the commonest.
pub fn fuzz(summary: &Summary, terminal: Terminal) -> String {
    let mut causes: Vec<_> = summary.findings.iter().chain(&summary.failures).collect();
    causes.sort_by_key(|saved| (saved.known.is_some(), std::cmp::Reverse(saved.hits)));
    let mut text: String = causes.iter().map(|saved| cause(saved, terminal)).collect();
    let total = &summary.total;
    let seconds = summary.seconds;
    let mut lines =
        vec![format!("this run: {} in {seconds:.1} s", count(summary.kernels, "kernel"))];
    if summary.seconds_on_findings >= 0.05 {
        lines[0] += &format!(", of which findings took {:.1} s", summary.seconds_on_findings);
    }
    let all = format!("{} in {}", count(causes.len(), "cause"), count(total.kernels(), "kernel"));
    lines.push(format!("the folder: {all}; {}", tally(total)).trim_end_matches("; ").to_owned());
    lines.push(match total.judged_in_machine_code {
        0 => "no machine code was checked".to_owned(),
        judged => format!(
            "{judged} of them got a verdict on their machine code, with {} of instructions",
            count(summary.instruction_forms, "form")
        ),
    });
    if summary.waiting > 0 {
        lines.push(format!(
            "not reduced yet: {}; the same command goes on with that",
            count(summary.waiting, "finding")
        ));
    }
    if total.unchanged > 0 && total.unchanged == total.kernels() {
        lines.push("no kernel was changed, so none was run".to_owned());
    }
    if !total.inconclusive.is_empty() {
        let reasons =
            total.inconclusive.iter().map(|(reason, number)| format!("{number} {reason}"));
        lines.push(format!("inconclusive: {}", reasons.collect::<Vec<_>>().join(", ")));
    }
    let mut unsupported: Vec<_> = summary.unsupported.iter().collect();
    unsupported.sort_by_key(|(_, kernels)| std::cmp::Reverse(**kernels));
    let commonest = unsupported.iter().take(MOST_UNSUPPORTED);
    lines.extend(commonest.map(|(what, kernels)| {
        format!("unsupported in {}: {}", count(**kernels, "kernel"), display_name(what))
    }));
    text.extend(lines.iter().map(|line| terminal.indented(line, 0)));
    text
}

/// The message for a miscompile whose files are in `dir`.
pub(crate) fn saved_miscompile(checked: &Checked, dir: &Path, terminal: Terminal) -> String {
    let mut checked = checked.clone();
    if let Answer::Miscompile(_, witness) = &mut checked.answer {
        witness.saved = Some(dir.to_owned());
    }
    super::miscompile(&checked, terminal).unwrap_or_default()
}

/// The result of `reduce`: the bug as it was found, the same reduced, and where that is saved.
pub fn reduce(found: &Bug, reduced: &Bug, dir: &Path, terminal: Terminal) -> String {
    let what = match reduced.symptom() {
        Symptom::Miscompile(checked, ..) => saved_miscompile(checked, dir, terminal),
        Symptom::Failure(failure) => terminal.indented(&failure.to_string(), 0),
    };
    let lines = count(found.lines(), "line");
    let report = dir.join("report.md");
    let report = report.to_string_lossy();
    let what = what.trim_end();
    let report = display_name(&report);
    let known = reduced.filing().and_then(|filing| filing.known.as_ref());
    let known = known.map_or_else(String::new, |known| words::upstream(known) + "\n");
    format!("{what}\n\n{known}reduced {lines} to {}; see {report}\n", reduced.lines())
}
