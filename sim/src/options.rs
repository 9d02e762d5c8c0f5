//! How a launch is run and what is recorded.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::outcome::{FaultKind, Place, UndefSource};

/// How a launch is run and what is recorded. The default only runs it, with the basic checks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Detect data races. A read that races gives undef, and so do racing stores of different
    /// values. Races are listed in [`Outcome::races`](crate::Outcome::races) and stop nothing.
    pub races: bool,
    /// Latitude mode: also work out everything that the IR lets vary. Undef is over-estimated,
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
    /// Start LDS with small seeded numbers in place of undef, for tests that read it unwritten.
    pub fill_lds: bool,
    /// Faults of these kinds become warnings, and the run goes on where it can.
    pub tolerate: Vec<FaultKind>,
    /// Stop after about this many wave instructions.
    pub max_steps: Option<u64>,
    /// Stop after about this many wave instructions in which no work-group ends.
    pub patience: Option<u64>,
    /// Find the last store to this byte: the place and the offset in it.
    pub watch: Option<(Place, u64)>,
    /// Spread work-groups over the rayon pool where that gives the same result.
    pub parallel: bool,
    /// Let lanes that their wave left behind at a barrier go on with other work, as hardware does.
    /// It is still a fault if they reach a barrier of their own.
    pub relaxed_barriers: bool,
    /// Let the lanes of each atomic instruction go in an order that this seeds, in place of the
    /// schedule's. A checker uses it to learn what holds in every order.
    pub shuffle_lanes: Option<u64>,
    /// Record the instructions of one wave: the number of its group, where x varies fastest, and
    /// its index in the group.
    pub trace: Option<(u32, u32)>,
    /// Counts the work-groups that have ended.
    pub progress: Option<Arc<AtomicU64>>,
    /// Use no host instructions beyond the baseline. The results are the same.
    pub portable: bool,
    /// Keep the text that `printf` writes, in [`Outcome::printed`](crate::Outcome::printed).
    pub prints: bool,
    /// What a call of a function does that is only declared, and not modelled.
    #[doc(hidden)]
    pub unknown_calls: UnknownCalls,
    /// Which reads of uninitialised values give defined ones. Only IR has such values.
    #[doc(hidden)]
    pub initialise: Initialise,
    /// Let a barrier order only what fences release ahead of it and acquire after it.
    #[doc(hidden)]
    pub fenced_barriers: bool,
    /// End soon after the first race, as if the steps had run out.
    #[doc(hidden)]
    pub stop_at_race: bool,
    /// Changes the garbage that machine code starts with, and nothing else.
    #[doc(hidden)]
    pub garbage: u64,
    /// Which result the approximate instructions of machine code give.
    #[doc(hidden)]
    pub approximation: Approximation,
    /// Matrix instructions of machine code write only the lanes that are on, as llc takes them to.
    #[doc(hidden)]
    pub masks_matrices: bool,
    /// A fence stands ahead of each barrier, so machine code must wait there for its stores to LDS.
    #[doc(hidden)]
    pub releases_at_barriers: bool,
}

/// What a call of an unknown function does.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnknownCalls {
    /// It gives seeded results.
    #[default]
    Seeded,
    /// The same, and the outcome lists it.
    Listed,
    /// It ends the run as unsupported.
    Refused,
}

/// Which reads take undef bits as they happen to be. No concrete value changes by that, so the
/// undef that then vanishes from an output came from those reads.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Initialise {
    /// None.
    #[default]
    Nothing,
    /// All of them. The outcome lists them.
    Everything,
    /// These.
    Only(Vec<UndefSource>),
}

/// Which neighbour of the true result an approximate instruction gives. Hardware may give either.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Approximation {
    /// The nearer.
    #[default]
    Nearest,
    /// The lower.
    Down,
    /// The higher.
    Up,
}
