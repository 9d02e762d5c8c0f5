//! All that one command found.

use amdsim_campaign::{Checked, InputError, JobResult, Status};
use strum::VariantArray;

use crate::words::count;

/// All that one `check` or `report` found, in the order of its inputs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// One entry for each file, processor and RUN line.
    pub jobs: Vec<JobResult>,
    /// The files that could not be checked.
    pub errors: Vec<InputError>,
    /// The files that hold nothing to check.
    pub skipped: Vec<InputError>,
    /// The words of the command.
    pub command: Vec<String>,
    /// The programs that took part, each with its version.
    pub versions: Vec<String>,
}

impl Batch {
    /// The most severe verdict.
    pub fn worst(&self) -> Option<Status> {
        self.functions().map(|(_, checked)| checked.answer.status()).min()
    }

    /// The number of kernels that lose waves, by llc's figure or the launch's.
    pub fn occupancy_regressions(&self) -> usize {
        self.functions().filter(|(_, checked)| checked.occupancy_change().is_lt()).count()
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = (&JobResult, &Checked)> {
        self.jobs.iter().flat_map(|job| job.functions.iter().map(move |checked| (job, checked)))
    }

    /// `1 miscompile, 3 equivalent, 2 files skipped`.
    pub(crate) fn summary(&self) -> String {
        let verdicts = tally_words(self.functions().map(|(_, checked)| checked));
        [verdicts, self.trouble()].concat().join(", ")
    }

    /// How many files gave no result.
    pub(crate) fn trouble(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if !self.errors.is_empty() {
            parts.push(count(self.errors.len(), "error"));
        }
        if !self.skipped.is_empty() {
            parts.push(format!("{} skipped", count(self.skipped.len(), "file")));
        }
        parts
    }
}

/// How many functions have each verdict, worst first.
pub(crate) fn tally<'a>(functions: impl Iterator<Item = &'a Checked>) -> Vec<(Status, usize)> {
    let statuses: Vec<_> = functions.map(|checked| checked.answer.status()).collect();
    let of = |&status: &Status| (status, statuses.iter().filter(|&&own| own == status).count());
    Status::VARIANTS.iter().map(of).collect()
}

pub(crate) fn tally_words<'a>(functions: impl Iterator<Item = &'a Checked>) -> Vec<String> {
    let words = |(status, number)| match status {
        Status::Miscompile => count(number, "miscompile"),
        _ => format!("{number} {status}"),
    };
    tally(functions).into_iter().filter(|&(_, number)| number > 0).map(words).collect()
}
