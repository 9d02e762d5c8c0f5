//! Checks that need a history: races, alias claims, the order of atomics, endless loops, waits.
//!
//! Each detector takes accesses and returns data. None knows the machine, which turns their
//! findings into faults in [`access`](super::access).
//!
//! Some findings concern what has already run, such as a read that a later write races with. A run
//! therefore leaves [`RerunHints`], and is repeated if they tell it something new. Runs are
//! deterministic, so the second one meets the same accesses.

mod alias;
mod counters;
mod hang;
mod interval;
mod order;
mod race;
mod wait;

use std::ops::Range;

pub(crate) use alias::{
    AliasClass, Basis, Claim, Footprints, Instance, Kind, Moment, Nearness, Scope, TbaaTag, Touch,
};
use alias::{AliasDetector, Reach};
pub(crate) use counters::count_traffic;
pub(crate) use hang::{Lap, LoopWatch, Position, Repeat};
pub(crate) use interval::StridedInterval;
pub(crate) use order::Operation;
use order::{Contention, OrderDetector};
pub(crate) use race::{
    Accessor, BarrierOrder, EarlierAccess, GroupClock, History, LateWrites, MAX_ACCESSES, Moved,
    Origin, Race, WaveClock,
};
use race::{RaceDetector, Time};
use rustc_hash::FxHashSet;
pub(crate) use wait::{Arrival, Arrivals, Counter, Scoreboard, Slots};

use super::dispatch::Shortcuts;
use super::memory::{Name, Provenance, Region};
use crate::options::Options;

/// A byte of memory that several work-items can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Location {
    Global { object: u32, offset: u32 },
    Lds { group: u32, address: u32 },
}

impl Location {
    pub(crate) fn region(self) -> Region {
        match self {
            Self::Global { .. } => Region::Global,
            Self::Lds { .. } => Region::Lds,
        }
    }

    /// The byte at `index` of the same storage.
    pub(crate) fn at(self, index: usize) -> Self {
        match self {
            Self::Global { object, .. } => Self::Global { object, offset: index as u32 },
            Self::Lds { group, .. } => Self::Lds { group, address: index as u32 },
        }
    }
}

/// A storage that several work-items can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shared {
    Global {
        object: usize,
    },
    /// The LDS of any group.
    Lds,
}

impl Shared {
    /// The storage of an object in global memory or LDS.
    #[inline(always)]
    pub(crate) fn holding(provenance: Provenance) -> Self {
        match provenance.region() {
            Some(Region::Global) => Self::Global { object: provenance.index() },
            _ => Self::Lds,
        }
    }
}

/// Where the dwords start that hold `bytes`.
fn dwords(bytes: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    (bytes.start & !3..bytes.end).step_by(4)
}

/// What one run tells the next.
#[derive(Default)]
pub(crate) struct RerunHints {
    /// Objects in which accesses whose claims keep them apart came near each other.
    pub(crate) interleaved: FxHashSet<Name>,
    /// Those in which they shared a byte.
    pub(crate) suspects: FxHashSet<Name>,
    /// Storages that may have a race, or a store ahead of a load marked `noclobber`.
    pub(crate) racy: FxHashSet<Shared>,
    /// Whether a call read memory that it may only read once it has written it.
    pub(crate) reads_back: bool,
    /// Whether a buffer was written that the kernel only gets through read-only parameters.
    pub(crate) writes_read_only: bool,
    pub(crate) late_writes: LateWrites,
    pub(crate) contention: Contention,
}

impl RerunHints {
    /// Whether a run that knew this would go the same way.
    pub(crate) fn is_empty(&self) -> bool {
        self.interleaved.is_empty()
            && self.suspects.is_empty()
            && self.racy.is_empty()
            && !self.reads_back
            && !self.writes_read_only
            && self.late_writes.is_empty()
            && self.contention.is_empty()
    }

    /// Takes in what a run that knew this has found, and says whether that was news. The sets of
    /// objects can only grow, and the rest is learnt once, so the repeats end.
    pub(crate) fn learn(&mut self, found: Self) -> bool {
        fn take<T>(known: &mut T, found: T, is_blank: impl Fn(&T) -> bool) -> bool {
            let is_news = is_blank(known) && !is_blank(&found);
            if is_news {
                *known = found;
            }
            is_news
        }

        fn add<T: Eq + std::hash::Hash>(known: &mut FxHashSet<T>, found: FxHashSet<T>) -> bool {
            let count = known.len();
            known.extend(found);
            known.len() > count
        }

        add(&mut self.interleaved, found.interleaved)
            | add(&mut self.suspects, found.suspects)
            | add(&mut self.racy, found.racy)
            | take(&mut self.reads_back, found.reads_back, |reads| !reads)
            | take(&mut self.writes_read_only, found.writes_read_only, |writes| !writes)
            | take(&mut self.late_writes, found.late_writes, LateWrites::is_empty)
            | take(&mut self.contention, found.contention, Contention::is_empty)
    }
}

/// The detectors of one run.
pub(crate) struct Detectors<'a> {
    pub(crate) shortcuts: Shortcuts,
    /// Whether every access must go lane by lane.
    pub(crate) lane_by_lane: bool,
    /// What earlier runs of the launch found.
    pub(crate) known: &'a RerunHints,
    /// What this one has found.
    pub(crate) learnt: RerunHints,
    pub(crate) races: Option<RaceDetector>,
    /// Whether races are only screened for.
    pub(crate) is_screening_races: bool,
    /// Whether every storage counts as one that may have a race.
    is_all_racy: bool,
    pub(crate) barrier_order: BarrierOrder,
    /// Whether claims between accesses are checked.
    pub(crate) checks_claims: bool,
    /// Whether a pointer has lost loans in memory that other waves can read.
    pub(crate) has_shared_loans: bool,
    pub(crate) aliases: AliasDetector,
    pub(crate) order: OrderDetector,
}

impl<'a> Detectors<'a> {
    pub(crate) fn new(options: &Options, known: &'a RerunHints, shortcuts: Shortcuts) -> Self {
        let barrier_order =
            if options.fenced_barriers { BarrierOrder::Fenced } else { BarrierOrder::Full };
        let can_screen = shortcuts.contains(Shortcuts::RACE_SCREEN) && !options.fenced_barriers;
        Self {
            shortcuts,
            lane_by_lane: options.latitude
                || options.watch.is_some()
                || known.reads_back
                || !shortcuts.contains(Shortcuts::WHOLE_WAVE),
            known,
            learnt: RerunHints::default(),
            races: (options.races || !known.racy.is_empty()).then(RaceDetector::default),
            is_screening_races: options.races && can_screen && known.racy.is_empty(),
            is_all_racy: options.races && !can_screen,
            barrier_order,
            checks_claims: true,
            has_shared_loans: false,
            aliases: AliasDetector::new(if options.latitude { Reach::Group } else { Reach::Item }),
            order: OrderDetector::default(),
        }
    }

    /// Without the checks that remember bytes, which move as an explored buffer grows.
    pub(crate) fn for_exploring(self) -> Self {
        Self { races: None, checks_claims: false, ..self }
    }

    /// Whether the accesses to any object are compared byte by byte.
    pub(crate) fn has_suspects(&self) -> bool {
        !self.known.suspects.is_empty() || !self.shortcuts.contains(Shortcuts::ALIAS_SCREEN)
    }

    /// Whether the accesses to this object are.
    pub(crate) fn suspects(&self, name: Name) -> bool {
        self.has_suspects()
            && (self.known.suspects.contains(&name)
                || !self.shortcuts.contains(Shortcuts::ALIAS_SCREEN))
    }

    /// Whether the accesses to the storage of this object are kept, and not only screened.
    #[inline(always)]
    pub(crate) fn is_racy(&self, provenance: Provenance) -> bool {
        !self.is_screening_races
            && (self.is_all_racy || self.known.racy.contains(&Shared::holding(provenance)))
    }

    /// A time after every access so far; 0 if races are not looked for.
    pub(crate) fn now(&self) -> Time {
        self.races.as_ref().map_or(0, RaceDetector::now)
    }

    /// Whether what atomics pass from one wave to another is followed.
    #[inline(always)]
    pub(crate) fn follows_atomics(&self) -> bool {
        self.races.is_some() && !self.is_screening_races
    }

    /// Whether no check needs to see the accesses of all groups together.
    pub(crate) fn is_plain(&self) -> bool {
        !self.lane_by_lane && self.races.is_none() && self.known.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_is_news_only_once() {
        let found = || RerunHints { reads_back: true, ..RerunHints::default() };
        let mut known = RerunHints::default();
        assert!(known.learn(found()));
        assert!(!known.learn(found()));
    }
}
