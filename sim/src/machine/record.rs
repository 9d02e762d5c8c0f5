//! What a run notes down for its outcome.

use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

use super::code::Code;
use super::detect::Shared;
use super::float_ranges::FloatRanges;
use super::print::Printer;
use crate::concession::Concession;
use crate::outcome::{
    Actor, Counters, Event, Fault, FaultKind, LaneRegisters, LaneResults, Memory, Probe, Site,
    TraceStep, Uncertainty, UndefRead,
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
    pub(crate) probes: Vec<Probe>,
    pub(crate) results: Vec<LaneResults>,
    /// The lanes that have had a tolerated fault since the last of `results`.
    pub(crate) faulted_lanes: u64,
    pub(crate) ranges: FloatRanges,
    pub(crate) events: Vec<Event>,
    pub(crate) printer: Printer,
    pub(crate) unknown_calls: Vec<(String, Actor)>,
    pub(crate) undef_reads: Vec<UndefRead>,
    pub(crate) lds: Vec<(String, Memory)>,
    pub(crate) races: Vec<Fault>,
    pub(crate) warnings: Vec<Fault>,
    pub(crate) uncertainties: Vec<Uncertainty>,
    pub(crate) near_races: FxHashSet<Site>,
    pub(crate) racy_memory: BTreeSet<String>,
    pub(crate) racy_storages: FxHashSet<Shared>,
    pub(crate) concessions: BTreeSet<Concession>,
    pub(crate) unchecked_claims: BTreeMap<String, Site>,
    pub(crate) synchronised: bool,

    pub(crate) counters: Counters,
    pub(crate) counters_by_site: FxHashMap<Site, Counters>,
    pub(crate) watched: Option<Actor>,
    pub(crate) registers: Option<LaneRegisters>,
    reported: FxHashSet<(FaultKind, Site)>,
    doubted: FxHashSet<Uncertainty>,
}

impl Record {
    pub(crate) fn new(code: &Code) -> Self {
        Self {
            visits: vec![(0, 0); code.blocks.len()],
            probes: code.probes.clone(),
            ..Self::default()
        }
    }

    /// Adds the counts of another thread's groups, which had nothing else to note.
    pub(crate) fn add(&mut self, other: &Self) {
        self.steps += other.steps;
        self.lane_work += other.lane_work;
        self.synchronised |= other.synchronised;
        self.concessions.extend(&other.concessions);
        for (name, &site) in &other.unchecked_claims {
            self.trust(name, site);
        }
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

    pub(crate) fn doubt(&mut self, uncertainty: Uncertainty) {
        if self.doubted.insert(uncertainty) {
            self.uncertainties.push(uncertainty);
        }
    }

    /// Notes that an exception was made.
    pub(crate) fn concede(&mut self, concession: Concession) {
        self.concessions.insert(concession);
    }

    /// Notes that the claim `name` was met at `site`, and is not checked.
    pub(crate) fn trust(&mut self, name: &str, site: Site) {
        if !self.unchecked_claims.contains_key(name) {
            self.unchecked_claims.insert(name.to_owned(), site);
        }
    }

    pub(crate) fn warn(&mut self, fault: Fault) {
        self.faulted_lanes |= 1 << fault.actor.item.lane;
        if self.is_first_report(fault.kind, fault.actor.site) {
            self.warnings.push(fault);
        }
    }
}
