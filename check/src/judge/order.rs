//! Results that depend on the order of atomics.
//!
//! There are too many orders to try them all. `after` is cleared by an order of `before` that gives
//! the same. It is convicted if it breaks what holds in every order tried, of which most are
//! random: the words that a place holds, the same words in any arrangement, or that none is undef.

use amdsim_ir::{Op, RmwOp};
use amdsim_sim::{Cause, Effects, Launch, Memory, Outcome, Place, Schedule, Shade, WaveOrder};

use super::bytes::Fit;
use super::excuse::Excuse;
use super::outputs::Runs;
use super::{Offence, Trial, Weighed, left_in};
use crate::FindingKind;
use crate::ir_function::does;

/// How many random orders make an invariant likely.
const FEW_SHUFFLES: u64 = 8;
/// How many make it safe to convict on.
const MANY_SHUFFLES: u64 = 160;

/// What every order so far has left in one place.
struct Invariant<'a> {
    place: Place,
    first: &'a Memory,
    after: &'a Memory,
    /// The first byte at which `after` differs.
    offset: usize,
    /// The words of `first`, sorted.
    words: Vec<u32>,
    same_words: bool,
    same_bytes: bool,
    /// Whether any order has left undef in it, as a race would.
    has_undef: bool,
    /// The first byte that `after` leaves undef, though `before` defines it.
    undefined: Option<usize>,
}

impl Invariant<'_> {
    fn meet(&mut self, other: &Memory) {
        self.same_bytes &= other == self.first;
        self.has_undef |= has_undef(other);
        self.same_words &= self.same_bytes || other.is_exact() && sorted_words(other) == self.words;
    }

    /// The byte that `after` leaves undef, if no order has left any there.
    fn new_undef(&self) -> Option<usize> {
        self.undefined.filter(|_| !self.has_undef)
    }

    fn is_broken(&self) -> bool {
        self.same_bytes || self.same_words && sorted_words(self.after) != self.words
    }
}

fn has_undef(memory: &Memory) -> bool {
    !memory.is_exact()
        && (0..memory.bytes().len())
            .any(|at| matches!(memory.shade(at), Shade::Undef(_) | Shade::Poison(_)))
}

fn sorted_words(memory: &Memory) -> Vec<u32> {
    let mut words: Vec<_> =
        memory.bytes().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    words.sort_unstable();
    words
}

impl Trial<'_> {
    /// The launch under the other plain schedules, and a few random ones.
    pub(super) fn reorderings(&self) -> impl Iterator<Item = Launch> {
        let own = self.launch.schedule;
        let random_orders = if self.literal.synchronised { 4 } else { 0 };
        let random = (1..=random_orders).map(WaveOrder::Random);
        let plain = [WaveOrder::Forward, WaveOrder::Reverse]
            .into_iter()
            .filter(move |&waves| waves != own.waves);
        let both_ways = [own.waves].into_iter().chain(plain).chain(random).flat_map(move |waves| {
            [own.reverse_lanes, !own.reverse_lanes]
                .map(|reverse_lanes| Schedule { waves, reverse_lanes })
        });
        both_ways.skip(1).map(|schedule| self.scheduled(schedule))
    }

    fn scheduled(&self, schedule: Schedule) -> Launch {
        let mut launch = self.launch.clone();
        launch.schedule = schedule;
        launch
    }

    /// Weighs `offence`, which is the first of the differences that an order could explain.
    pub(super) fn weigh_order(&self, runs: Runs<'_>, offence: Offence) -> Weighed<Vec<Offence>> {
        let mut invariants = self.invariants(runs);
        let shuffles = (0..MANY_SHUFFLES).map(|seed| {
            let schedule = Schedule { waves: WaveOrder::Random(seed), reverse_lanes: false };
            (self.scheduled(schedule), Some(seed))
        });
        // LLVM sums the floats of a wave as a tree, which no order of single additions need give.
        let has_sums = self.adds_floats();
        let convicts =
            |each: &Invariant<'_>| each.new_undef().is_some() || each.is_broken() && !has_sums;
        // Under a random schedule the sides interleave differently, and may each do something rare.
        let is_plain = !matches!(self.launch.schedule.waves, WaveOrder::Random(_));
        let mut is_racy = !self.literal.races.is_empty();
        for (launch, shuffle) in self.reorderings().map(|launch| (launch, None)).chain(shuffles) {
            if shuffle == Some(FEW_SHUFFLES) && !(is_plain && invariants.iter().any(convicts)) {
                break;
            }
            let Some(other) = self.rerun(&launch, shuffle) else {
                return Err((Excuse::UndefinedElsewhere, offence));
            };
            if (Runs { literal: &other, ..runs }).differences(self.judge.sides).is_empty() {
                return Ok(Vec::new());
            }
            is_racy |= !other.races.is_empty();
            meet(&mut invariants, &other);
        }
        if let Some(broken) = invariants
            .iter()
            .find(|each| is_plain && !(is_racy && each.has_undef) && convicts(each))
        {
            let offset = broken.new_undef().unwrap_or(broken.offset);
            let kind = match runs.at(&broken.place).map(|(old, new)| old.fit(offset, new, offset)) {
                Some(Fit::Wrong(kind)) => kind,
                _ => FindingKind::WrongValue,
            };
            let offence = Offence::Memory { kind, place: broken.place.clone(), offset };
            return match self.excuse_in_code(&offence) {
                Some(excuse) => Err((excuse, offence)),
                None => Ok(vec![self.blame_race(runs.after, offence)]),
            };
        }
        let is_kept = |each: &Invariant<'_>| each.same_words && !each.is_broken();
        match offence {
            Offence::Memory { .. } if invariants.iter().all(is_kept) => Ok(Vec::new()),
            _ if is_racy => Err((Excuse::Racy, offence)),
            _ if is_plain && !has_sums => Err((Excuse::UntriedOrder, offence)),
            _ => Err((Excuse::Varies(Cause::Order), offence)),
        }
    }

    /// One for each place in which `after` differs.
    fn invariants<'a>(&self, runs: Runs<'a>) -> Vec<Invariant<'a>> {
        let differing = runs.places(self.judge.sides).into_iter().filter_map(|place| {
            let (expected, after) = runs.at(&place)?;
            let offset =
                expected.suspects(after).find(|&at| expected.fit(at, after, at) != Fit::Allowed)?;
            let first = expected.literal;
            let words = sorted_words(expected.literal);
            Some(Invariant {
                place,
                first,
                after,
                offset,
                words,
                same_words: first.is_exact(),
                same_bytes: true,
                undefined: expected
                    .suspects(after)
                    .find(|&at| expected.fit(at, after, at) == Fit::Wrong(FindingKind::UndefValue)),
                has_undef: expected.latitude.is_some_and(has_undef),
            })
        });
        differing.collect()
    }

    /// Whether `before` adds floats atomically.
    fn adds_floats(&self) -> bool {
        let side = self.judge.sides.reference;
        side.insts().any(|inst| match inst.op {
            Op::AtomicRmw { op, .. } => matches!(op, RmwOp::FAdd | RmwOp::FSub),
            _ => side.callee(inst).is_some_and(|callee| does(callee, Effects::FLOAT_SUM)),
        })
    }
}

fn meet(invariants: &mut [Invariant<'_>], other: &Outcome) {
    for invariant in invariants {
        if let Some(memory) = left_in(other, other, &invariant.place) {
            invariant.meet(memory);
        }
    }
}
