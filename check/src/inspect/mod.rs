//! What a kernel's author wants to know of a run that has ended: which assertion failed, whether an
//! output comes from an uninitialised value, and whether the outputs are the expected ones.
//!
//! The launch is run again to find lines, but only if there is something to report.

mod assertion;
mod expected;
mod naming;
mod uninitialised;

use amdsim_sim::{Actor, Launch, Memory, Options, Outcome, Place};
pub(crate) use assertion::{failed_assertion, trap_behind_barrier};
pub use expected::Mismatch;
pub(crate) use naming::Naming;
pub use uninitialised::{UninitialisedOutput, UninitialisedRead};

use crate::side::Candidate;

/// A run that has ended, and the means to repeat it.
pub(crate) struct Inspector<'a> {
    pub(crate) side: &'a dyn Candidate,
    pub(crate) launch: &'a Launch,
    pub(crate) options: &'a Options,
    pub(crate) outcome: &'a Outcome,
    pub(crate) naming: Naming<'a>,
}

impl Inspector<'_> {
    /// Runs the launch again, with nothing recorded but what `change` asks for.
    fn rerun(&self, change: impl FnOnce(&mut Options)) -> Option<Outcome> {
        let mut options = self.options.clone();
        options.races = false;
        options.latitude = false;
        options.counters = false;
        options.parallel = false;
        options.trace = None;
        options.progress = None;
        // The run is known to end, and watching it takes more steps.
        options.max_steps = Some(self.outcome.steps.saturating_mul(64).saturating_add(1 << 20));
        options.patience = None;
        change(&mut options);
        self.side.run(self.launch, &options).ok()
    }

    /// The last store to a byte.
    fn last_store(&self, place: &Place, offset: usize) -> Option<Actor> {
        self.rerun(|options| options.watch = Some((place.clone(), offset as u64)))?.watched
    }
}

/// What `outcome` has left in `place`.
fn memory_of<'a>(outcome: &'a Outcome, place: &Place) -> Option<&'a Memory> {
    match place {
        Place::Buffer(index) => outcome.buffers.get(*index),
        Place::Variable(name) => outcome.variable(name).map(|each| &each.last),
    }
}
