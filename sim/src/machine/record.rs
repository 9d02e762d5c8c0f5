//! What a run notes down for its outcome.

use rustc_hash::FxHashSet;

use super::float_ranges::FloatRanges;
use crate::outcome::{
    Actor, Counters, Event, Fault, FaultKind, Memory, Site, TraceStep, Uncertainty,
};

/// What a run notes down for its outcome.
#[derive(Default)]
pub(crate) struct Record {
    pub(crate) steps: u64,
    /// Work that is done lane by lane or byte by byte, in quarters of a step.
    pub(crate) lane_work: u64,
    /// The cost when a group last ended.
    pub(crate) cost_at_group_end: u64,
    pub(crate) trace: Vec<TraceStep>,
    /// For each block of the code: runs by a wave, and active lanes in them.
    pub(crate) visits: Vec<(u64, u64)>,
    pub(crate) ranges: FloatRanges,
    pub(crate) events: Vec<Event>,
    pub(crate) lds: Vec<(String, Memory)>,
    pub(crate) races: Vec<Fault>,
    pub(crate) warnings: Vec<Fault>,
    pub(crate) uncertainty: Option<Uncertainty>,
    pub(crate) synchronised: bool,
    /// Whether an atomic or volatile access ran.
    pub(crate) communicated: bool,
    pub(crate) counters: Counters,
    pub(crate) watched: Option<Actor>,
    reported: FxHashSet<(FaultKind, Site)>,
}

impl Record {
    pub(crate) fn new(blocks: usize) -> Self {
        Self { visits: vec![(0, 0); blocks], ..Self::default() }
    }

    /// Adds the counts of another thread's groups, which had nothing else to note.
    pub(crate) fn add(&mut self, other: &Self) {
        self.steps += other.steps;
        self.lane_work += other.lane_work;
        self.synchronised |= other.synchronised;
        for ((waves, lanes), (more_waves, more_lanes)) in self.visits.iter_mut().zip(&other.visits)
        {
            *waves += more_waves;
            *lanes += more_lanes;
        }
    }

    /// What the run has spent of its budget.
    pub(crate) fn cost(&self) -> u64 {
        self.steps + self.lane_work / 4
    }

    /// Whether this is the first time that a fault of `kind` is seen at `site`.
    pub(crate) fn is_first_report(&mut self, kind: FaultKind, site: Site) -> bool {
        self.reported.insert((kind, site))
    }

    pub(crate) fn warn(&mut self, fault: Fault) {
        if self.is_first_report(fault.kind, fault.actor.site) {
            self.warnings.push(fault);
        }
    }
}
