//! The part of a plan that is about saved logs of IR dumps.

use std::sync::Arc;

use amdsim_campaign::{Change, Job, Saved, SavedLog, Source};
use anyhow::{Result, ensure};

use super::Plan;
use crate::input::Input;

/// The error for a check of modules alone.
pub(super) const NOTHING_TO_COMPARE: &str = "nothing to compare with: add pass=NAME, give just two \
    files (before and after), or add --opt or --llc to follow a test's RUN lines";

/// Whether `input` is not known to be one module. A pipe can be read only once, so its job finds out.
pub(super) fn may_be_log(input: &Input) -> bool {
    match input {
        Input::File(path) if path.is_file() => !matches!(input.saved(None), Ok(Saved::Module(_))),
        Input::File(_) | Input::Stdin => true,
        Input::Generated(_) => false,
    }
}

impl Plan {
    /// The job that checks each step of `log`, which `input` holds.
    pub(super) fn log_job(&self, input: &Input, log: SavedLog) -> Result<Job> {
        let target = &self.settings.args.target;
        ensure!(target.mcpu.len() < 2, "a log is for one processor, so it takes one --mcpu");
        let mut job = self.template(input, &Arc::new(Source::read(input.name(), log.start)?))?;
        job.change = Change::Passes(log.transform.into());
        job.options.target = target.only()?;
        job.notes.extend(log.notes);
        Ok(job)
    }
}
