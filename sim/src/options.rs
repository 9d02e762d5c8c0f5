//! How a launch is run and what is recorded.

use crate::{FaultKind, Place};

/// How a launch is run and what is recorded. The default only runs it, with the basic checks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Detect data races. A read that races gives undef, and so do racing stores of different
    /// values. Races are listed in [`Outcome::races`](crate::Outcome::races) and stop nothing.
    pub races: bool,
    /// The slow mode: also work out everything that the IR lets vary. Undef is over-estimated,
    /// where otherwise it is under-estimated. See [`Shade`](crate::Shade) and
    /// [`Outcome::uncertainty`](crate::Outcome::uncertainty). Concrete values stay the same.
    pub latitude: bool,
    /// Log volatile accesses and external calls, and keep the first group's LDS.
    pub events: bool,
    /// Count memory traffic.
    pub counters: bool,
    /// Take any access through a literal `undef`, `poison` or `null` as a sink or source, as
    /// volatile ones always are, and a branch on a literal `undef` as a seeded choice.
    pub lenient: bool,
    /// Put dynamic LDS at address 0, on top of static LDS, as LLVM 10 did.
    pub overlap_dynamic_lds: bool,
    /// Faults of these kinds become warnings, and the run goes on where it can.
    pub tolerate: Vec<FaultKind>,
    /// Stop after about this many wave instructions.
    pub max_steps: Option<u64>,
    /// Find the last store to this byte: the place and the offset in it.
    pub watch: Option<(Place, u64)>,
    /// Spread work-groups over the rayon pool where that gives the same result.
    pub parallel: bool,
}
