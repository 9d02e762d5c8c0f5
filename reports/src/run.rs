//! One launch of one function.

use amdsim_campaign::Source;
use amdsim_check::RunResult;
use amdsim_sim::TraceStep;

/// One launch of one function.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// The module.
    pub source: &'a Source,
    /// The function's name, without `@`.
    pub function: &'a str,
    /// The launch in words.
    pub launch: &'a str,
    /// What happened.
    pub result: &'a RunResult,
}

impl Run<'_> {
    /// Whether it showed undefined behaviour, a false claim, a hang or a race.
    pub fn is_faulty(&self) -> bool {
        self.result.fault.is_some() || !self.result.races.is_empty()
    }

    /// Each step of the traced wave, with the number and the text of its line.
    pub(crate) fn trace(&self) -> impl Iterator<Item = (&TraceStep, u32, &str)> {
        let lines: Vec<_> = self.source.text.lines().collect();
        self.result.outcome.trace.iter().filter_map(move |step| {
            let line = self.source.line_of_site(step.site)?;
            Some((step, line, lines.get(line as usize - 1)?.trim()))
        })
    }

    /// How it ended, as JSON names it.
    pub(crate) fn status(&self) -> &'static str {
        match self.result.stopped {
            _ if self.is_faulty() => "fault",
            Some(_) => "inconclusive",
            None if !self.result.mismatches.is_empty() => "mismatch",
            None => "finished",
        }
    }
}
