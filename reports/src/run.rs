//! One launch of one function.

use amdsim_campaign::Source;
use amdsim_check::RunResult;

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

    /// How it ended, as JSON names it.
    pub(crate) fn status(&self) -> &'static str {
        match self.result.stopped {
            _ if self.is_faulty() => "fault",
            Some(_) => "inconclusive",
            None => "finished",
        }
    }
}
