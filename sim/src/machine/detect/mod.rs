//! Checks that need a history: races, alias claims, the order of atomics, endless loops.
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

use std::ops::Range;

use alias::AliasDetector;
pub(crate) use alias::{AliasClass, Claim, Footprints, Scope, TbaaTag, Touch};
pub(crate) use counters::count_traffic;
pub(crate) use hang::{Lap, LoopWatch, Position, Repeat};
pub(crate) use interval::StridedInterval;
pub(crate) use order::Operation;
use order::{Contention, OrderDetector};
pub(crate) use race::{
    Accessor, EarlierAccess, GroupClock, History, LateWrites, MAX_ACCESSES, Origin, WaveClock,
};
use race::{RaceDetector, Time};
use rustc_hash::FxHashSet;

use super::dispatch::Shortcuts;
use super::memory::Name;
use crate::options::Options;

/// A byte of memory that several work-items can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Location {
    Global { object: u32, offset: u32 },
    Lds { group: u32, address: u32 },
}

impl Location {
    /// The byte at `index` of the same storage.
    pub(crate) fn at(self, index: usize) -> Self {
        match self {
            Self::Global { object, .. } => Self::Global { object, offset: index as u32 },
            Self::Lds { group, .. } => Self::Lds { group, address: index as u32 },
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
    pub(crate) suspects: FxHashSet<Name>,
    /// Whether a load marked `noclobber` came near a store.
    pub(crate) may_be_clobbered: bool,
    /// Whether one of the assumptions of the race screen may be wrong.
    pub(crate) needs_exact_races: bool,
    pub(crate) late_writes: LateWrites,
    pub(crate) contention: Contention,
}

impl RerunHints {
    /// Whether a run that knew this would go the same way.
    pub(crate) fn is_empty(&self) -> bool {
        self.suspects.is_empty()
            && !self.may_be_clobbered
            && !self.needs_exact_races
            && self.late_writes.is_empty()
            && self.contention.is_empty()
    }

    /// Takes in what a run that knew this has found, and says whether that was news. Each kind is
    /// only learnt once, so the repeats end.
    pub(crate) fn learn(&mut self, found: Self) -> bool {
        fn take<T>(known: &mut T, found: T, is_blank: impl Fn(&T) -> bool) -> bool {
            let is_news = is_blank(known) && !is_blank(&found);
            if is_news {
                *known = found;
            }
            is_news
        }
        // A run whose screen was wrong has found nothing else that can be relied on.
        if take(&mut self.needs_exact_races, found.needs_exact_races, |needs| !needs) {
            return true;
        }
        take(&mut self.suspects, found.suspects, FxHashSet::is_empty)
            | take(&mut self.may_be_clobbered, found.may_be_clobbered, |may| !may)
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
    /// Whether races are only screened for. The screen assumes that buffers marked `readonly` are
    /// not written, and that no atomic orders other accesses.
    pub(crate) is_screening_races: bool,
    /// Whether claims between accesses are checked.
    pub(crate) checks_claims: bool,
    pub(crate) aliases: AliasDetector,
    pub(crate) order: OrderDetector,
}

impl<'a> Detectors<'a> {
    pub(crate) fn new(options: &Options, known: &'a RerunHints, shortcuts: Shortcuts) -> Self {
        Self {
            shortcuts,
            lane_by_lane: options.latitude
                || options.watch.is_some()
                || !known.late_writes.is_empty()
                || !shortcuts.contains(Shortcuts::WHOLE_WAVE),
            known,
            learnt: RerunHints::default(),
            races: (options.races || known.may_be_clobbered).then(RaceDetector::default),
            is_screening_races: options.races
                && !options.latitude
                && !known.needs_exact_races
                && shortcuts.contains(Shortcuts::RACE_SCREEN),
            checks_claims: true,
            aliases: AliasDetector::default(),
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
        let found = || RerunHints { may_be_clobbered: true, ..RerunHints::default() };
        let mut known = RerunHints::default();
        assert!(known.learn(found()));
        assert!(!known.learn(found()));
    }

    #[test]
    fn nothing_else_is_learnt_from_a_run_whose_screen_was_wrong() {
        let found =
            RerunHints { needs_exact_races: true, may_be_clobbered: true, ..RerunHints::default() };
        let mut known = RerunHints::default();
        assert!(known.learn(found));
        assert!(known.needs_exact_races && !known.may_be_clobbered);
    }
}
