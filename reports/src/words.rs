//! Phrases that several formats share.

use std::fmt::Display;

use amdsim_campaign::{Answer, Checked, Depth, JobResult, demangled, display_name};
use amdsim_check::{FindingKind, Location, Reason, RegisterValue, SourceLine};
use amdsim_gcn::occupancy::Occupancy;
use amdsim_gcn::{ProcessorSource, Target};
use amdsim_sim::{FaultKind, WorkItem};

/// `words` as a line that a POSIX shell splits into just those words.
pub fn command_line(words: &[String]) -> String {
    amdsim_campaign::command_line(words)
}

/// `text` with no control characters but line ends.
pub(crate) fn printable(text: &str) -> String {
    let lines = text.lines().map(|line| display_name(&line.replace('\t', " ")).into_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// `1 launch`, `2 launches`.
pub(crate) fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    match noun {
        _ if number == N::from(1) => format!("1 {noun}"),
        _ if noun.ends_with("ch") || noun.ends_with('s') => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}

/// `@name`, or a mangled name as its author wrote it.
pub(crate) fn symbol(name: &str) -> String {
    match demangled(name) {
        Some(written) => display_name(&written).into_owned(),
        None => format!("@{}", display_name(name)),
    }
}

/// The same without `@`.
pub(crate) fn bare_symbol(name: &str) -> String {
    display_name(demangled(name).as_deref().unwrap_or(name)).into_owned()
}

/// `gfx1100`, or `gfx1100 wave64` off its default.
pub(crate) fn processor(target: &Target) -> String {
    match target.wave_size {
        size if size == target.processor.default_wave_size() => target.processor.name.to_owned(),
        size => format!("{} wave{size}", target.processor.name),
    }
}

/// `gfx942 (from --mcpu)`.
pub(crate) fn processor_and_origin(target: &Target) -> String {
    with_origin(&processor(target), target.source)
}

/// The same of a processor in words.
pub(crate) fn with_origin(processor: &str, origin: ProcessorSource) -> String {
    match origin {
        ProcessorSource::Default => format!("{processor} (the default)"),
        origin => format!("{processor} (from {origin})"),
    }
}

/// The change that a job checks: `k.ll: promote-alloca`, `a.ll → b.ll`.
pub(crate) fn subject(job: &JobResult) -> String {
    let line = job.run_line.as_ref().map_or_else(String::new, |run| format!(":{}", run.line));
    let subject = match (&job.after_file, &job.pass) {
        (Some(after), _) => format!("{} → {after}", job.file),
        (None, Some(pass)) => format!("{}{line}: {pass}", job.file),
        (None, None) => job.file.clone(),
    };
    display_name(&subject).into_owned()
}

/// `(5, 0, 0) of group (1, 0, 0): wave 0, lane 5`.
pub(crate) fn work_item(item: WorkItem) -> String {
    let id = |[x, y, z]: [u32; 3]| format!("({x}, {y}, {z})");
    let WorkItem { group, local, wave, lane } = item;
    format!("{} of work-group {}: wave {wave}, lane {lane}", id(local), id(group))
}

/// What the second line of a finding of this kind is.
pub(crate) fn related(kind: FindingKind) -> &'static str {
    use FaultKind::{FalseNoalias, FalseNoundef, FalseTbaa, PoisonUse, Race};
    match kind {
        FindingKind::PoisonValue | FindingKind::Fault(PoisonUse | FalseNoundef) => {
            "the poison comes from here"
        }
        FindingKind::Fault(Race | FalseNoalias | FalseTbaa) => "the other access",
        FindingKind::Fault(FaultKind::MissingWait) => "not waited for",
        FindingKind::Fault(FaultKind::Hazard) => "the earlier instruction",
        _ => "related",
    }
}

/// What to say of a fault that changes no value, and that a library may be the cause of.
pub(crate) fn allow_offer(kind: FindingKind) -> String {
    format!("this changes no value; if the claim is a library's, --allow {kind} goes on past it")
}

/// The way past an uninitialised value that is passed or returned.
pub(crate) const NOUNDEF_OFFER: &str = "to pass or return an uninitialised value is undefined even if it is never used; \
    --allow false-noundef goes on past it, to look for other faults";

/// The bits of an operand as one number, in hexadecimal.
pub(crate) fn bits(register: &RegisterValue) -> String {
    format!(
        "{:#x}",
        register.dwords.iter().rfold(0u128, |bits, &dword| bits << 32 | u128::from(dword))
    )
}

/// `v1 = 0xe4, s[0:1] = 0x100`, if the location has any registers.
pub(crate) fn registers(at: &Location) -> Option<String> {
    let each: Vec<_> =
        at.registers.iter().map(|it| format!("{} = {}", it.name, bits(it))).collect();
    (!each.is_empty()).then(|| each.join(", "))
}

/// What a check has run, as in `equivalent in machine code`.
pub(crate) fn depth(depth: Depth) -> &'static str {
    if depth == Depth::Machine { "machine code" } else { "IR" }
}

/// `kernel.hip:12:5`.
pub(crate) fn source_line(at: &SourceLine) -> String {
    match at.column {
        0 => format!("{}:{}", at.file, at.line),
        column => format!("{}:{}:{column}", at.file, at.line),
    }
}

/// `LDS, VGPRs`; nothing at the processor's maximum.
pub(crate) fn limits(occupancy: &Occupancy) -> String {
    occupancy.limits.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// `give up 307 bytes of LDS and 8 VGPRs for 5 waves`.
pub(crate) fn savings(savings: amdsim_gcn::occupancy::Savings) -> String {
    let parts = [
        (savings.lds > 0).then(|| format!("{} of LDS", count(savings.lds, "byte"))),
        (savings.vgprs > 0).then(|| count(savings.vgprs, "VGPR")),
        (savings.sgprs > 0).then(|| count(savings.sgprs, "SGPR")),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    format!("give up {} for {}", parts.join(" and "), count(savings.waves, "wave"))
}

/// What stands behind `equivalent`: `96 launches, 100% of blocks reached`.
pub(crate) fn evidence(checked: &Checked) -> String {
    let evidence = checked.evidence;
    if let Some(bits) = evidence.exhausted_bits {
        return format!(
            "every value of its {} of input: a proof within the model",
            count(bits, "bit")
        );
    }
    // Rounding down keeps 100% for the case in which nothing is missing.
    let share = u64::from(evidence.blocks.reached) * 100 / u64::from(evidence.blocks.total.max(1));
    let mut text = format!("{}, {share}% of blocks reached", count(evidence.launches, "launch"));
    let changed = evidence.changed_instructions;
    if changed.reached < changed.total {
        let which = if checked.depth == Depth::Machine { "" } else { " changed" };
        text += &format!(", {} of {}{which} instructions", changed.reached, changed.total);
    }
    if evidence.discarded > evidence.excused {
        text += &format!(", {} discarded", evidence.discarded - evidence.excused);
    }
    if evidence.excused > 0 {
        text += &format!(", a difference excused on {} more", evidence.excused);
    }
    if evidence.ran_out_of_steps {
        text += ", until the step budget ran out";
    }
    if checked.changed_by.len() > 1 {
        text += &format!(", over {} steps that changed it", checked.changed_by.len());
    }
    text
}

/// The pass that a verdict is about: the one blamed or undecided, else the job's.
pub(crate) fn pass<'a>(job: &'a JobResult, checked: &'a Checked) -> Option<&'a str> {
    match (&checked.answer, &job.failure) {
        (Answer::CompilerFailed, Some(failure)) if job.pass.is_some() => Some(&failure.pass),
        (answer, _) => answer.stage().map_or(&job.pass, |stage| &stage.pass).as_deref(),
    }
}

/// The stable name of the finding, the reason or the failure.
pub(crate) fn kind(job: &JobResult, checked: &Checked) -> Option<&'static str> {
    match &checked.answer {
        Answer::Miscompile(_, witness) => Some(witness.finding.kind.name()),
        Answer::Inconclusive(_, reason) => Some(Reason::name(reason)),
        Answer::CompilerFailed => job.failure.as_ref().map(|failure| failure.kind.name()),
        Answer::Equivalent | Answer::Unchanged => None,
    }
}

/// The verdict's particulars, as one sentence.
pub(crate) fn message(job: &JobResult, checked: &Checked) -> Option<String> {
    match &checked.answer {
        Answer::Miscompile(_, witness) => Some(witness.finding.message.clone()),
        Answer::Inconclusive(_, reason) => Some(reason.to_string()),
        Answer::CompilerFailed => {
            job.failure.as_ref().map(|failure| format!("{} {}", failure.pass, failure.kind))
        }
        Answer::Equivalent => Some(evidence(checked)),
        Answer::Unchanged => None,
    }
}

/// Whether and where a fault that looks like `known` is reported.
pub(crate) fn upstream(known: &amdsim_campaign::KnownCause) -> String {
    match known.report {
        Some(number) => format!("probably known: llvm/llvm-project#{number}"),
        None => format!("probably seen before, but no report to LLVM is known: {}", known.name),
    }
}

#[cfg(test)]
mod tests {
    use super::command_line;

    #[test]
    fn a_command_line_splits_into_its_words() {
        let words = ["amdsim", "pass=a,b", "pass=a<x;y>", "my file.ll", "$(id)", "it's", "", "é"];
        let line = command_line(&words.map(String::from));
        assert!(line.starts_with("amdsim pass=a,b 'pass=a<x;y>' 'my file.ll' '$(id)'"), "{line}");
        assert_eq!(shlex::split(&line).unwrap(), words);
    }
}
