//! Runs a side again with one thing changed, to see what a difference depends on.

use std::collections::BTreeSet;

use amdsim_ir::Op;
use amdsim_sim::{Cause, Ending, FaultKind, Launch, Outcome, Place, Shade};

use super::bytes::Fit;
use super::outputs::Runs;
use super::{Offence, Trial, left_in};
use crate::FindingKind;
use crate::side::Side;

/// How many other seeds stand for all the values that `before` leaves unspecified.
const SEEDS: u64 = 16;

impl Trial<'_> {
    /// Whether `after` is poison only for some of the values that `before` leaves unspecified.
    pub(super) fn is_poison_by_chance(&self, offence: &Offence, runs: Runs<'_>) -> bool {
        let Offence::Memory { kind: FindingKind::PoisonValue, place, offset } = offence else {
            return false;
        };
        let shade = |outcome: &Outcome| Some(left_in(outcome, outcome, place)?.shade(*offset));
        let is_poison = |outcome: &Outcome| matches!(shade(outcome), Some(Shade::Poison(_)));
        if !matches!(runs.latitude.and_then(shade), Some(Shade::Varies(_))) {
            return false;
        }
        let options = self.judge.options(Side::After, 4 * runs.after.steps + self.steps);
        self.reseedings().any(|launch| {
            self.rerun(&launch, None).is_none_or(|before| is_poison(&before))
                || !self
                    .judge
                    .run(Side::After, &launch, &options)
                    .is_ok_and(|after| is_poison(&after))
        })
    }

    /// Whether `after` has this same fault when races give no undef.
    pub(super) fn faults_without_races(&self, offence: &Offence) -> bool {
        let Offence::Fault(fault) = offence else { return false };
        let mut options = self.judge.options(Side::After, 16 * self.steps);
        options.races = false;
        let after = self.judge.run(Side::After, self.launch, &options);
        after.is_ok_and(|after| matches!(after.ending, Ending::Fault(again) if again == *fault))
    }

    /// Whether `before` ends, and `after` has this fault, however unspecified values fall.
    pub(super) fn faults_on_any_choice(&self, kind: FaultKind) -> bool {
        let options = self.judge.options(Side::After, 16 * self.steps);
        let faults =
            |after: Outcome| matches!(after.ending, Ending::Fault(fault) if fault.kind == kind);
        self.reseedings().all(|launch| {
            self.rerun(&launch, None).is_some()
                && self.judge.run(Side::After, &launch, &options).is_ok_and(faults)
        })
    }

    /// A byte that comes of `freeze` may be anything, as far as its shade tells. This finds one that
    /// `before` fixes all the same, as in `x - x`, while in `after` it is new with nearly every seed.
    pub(super) fn loosened_byte(&self, runs: Runs<'_>) -> Option<Offence> {
        let latitude = runs
            .latitude
            .filter(|latitude| latitude.uncertainty.is_none() && latitude.races.is_empty())?;
        self.judge.sides.reference.insts().find(|inst| matches!(inst.op, Op::Freeze(_)))?;
        let byte = |run: &Outcome, (buffer, at): (usize, usize)| run.buffers[buffer].bytes()[at];
        let all = latitude
            .buffers
            .iter()
            .enumerate()
            .flat_map(|(buffer, memory)| (0..memory.bytes().len()).map(move |at| (buffer, at)));
        let mut suspects: Vec<_> = all
            .filter(|&spot| byte(&self.literal, spot) != byte(runs.after, spot))
            .filter(|&(buffer, at)| {
                latitude.buffers[buffer].shade(at) == Shade::Varies(Cause::Unspecified)
            })
            .collect();
        for launch in self.reseedings() {
            if suspects.is_empty() {
                return None;
            }
            let other = self.rerun(&launch, None)?;
            suspects.retain(|&spot| byte(&other, spot) == byte(&self.literal, spot));
        }
        let spot = *suspects.first()?;
        let options = self.judge.options(Side::After, 16 * self.steps);
        let others = self
            .reseedings()
            .filter_map(|launch| self.judge.run(Side::After, &launch, &options).ok());
        let values: BTreeSet<_> = others.map(|after| byte(&after, spot)).collect();
        let kind = FindingKind::WrongValue;
        let place = Place::Buffer(spot.0);
        (values.len() as u64 >= SEEDS * 3 / 4).then_some(Offence::Memory {
            kind,
            place,
            offset: spot.1,
        })
    }

    /// The launch with other odd seeds, under which each `freeze` has a value of its own.
    fn reseedings(&self) -> impl Iterator<Item = Launch> {
        (1..=SEEDS).map(|step| {
            let mut launch = self.launch.clone();
            launch.seed = (launch.seed | 1).wrapping_add(2 * step);
            launch
        })
    }

    /// A run of `before`, if it gets to its end.
    pub(super) fn rerun(&self, launch: &Launch, shuffle: Option<u64>) -> Option<Outcome> {
        let mut options = self.judge.options(Side::Before, 64 * self.steps);
        options.shuffle_lanes = shuffle;
        self.judge
            .run(Side::Before, launch, &options)
            .ok()
            .filter(|run| run.ending == Ending::Finished)
    }

    /// The runs of `before` under other schedules, unless it is undefined under one. Those with a
    /// race are in latitude mode, which finds all the undef that it can cause.
    pub(super) fn rescheduled(&self) -> Option<&[Outcome]> {
        let run = |launch: Launch| match self.rerun(&launch, None)? {
            literal if literal.races.is_empty() => Some(literal),
            _ => self.run_with_latitude(&launch).ok().filter(|run| run.ending == Ending::Finished),
        };
        self.rescheduled.get_or_init(|| self.reorderings().map(run).collect()).as_deref()
    }

    /// Whether `before` can leave under some other schedule what `after` left in this byte.
    pub(super) fn is_rescheduled(&self, after: &Outcome, place: &Place, offset: usize) -> bool {
        self.rescheduled().into_iter().flatten().any(|other| {
            let runs = Runs { literal: other, latitude: None, after };
            runs.at(place).is_some_and(|(expected, after)| {
                expected.fit(offset, after, offset) == Fit::Allowed
            })
        })
    }

    /// The first wrong byte of `place` that no other schedule explains, if those have been tried.
    pub(super) fn unexplained_byte(&self, runs: Runs<'_>, place: &Place) -> Option<Offence> {
        self.rescheduled.get()?;
        let (expected, after) = runs.at(place)?;
        expected.suspects(after).find_map(|offset| match expected.fit(offset, after, offset) {
            Fit::Wrong(kind) if !self.is_rescheduled(runs.after, place, offset) => {
                Some(Offence::Memory { kind, place: place.clone(), offset })
            }
            _ => None,
        })
    }

    /// Buffers are as large as one order of `before` needs, and another may need more.
    pub(super) fn overruns_larger_buffers(&self) -> bool {
        let mut launch = self.launch.clone();
        for buffer in &mut launch.buffers {
            buffer.bytes.resize(2 * buffer.bytes.len() + (1 << 16), 0);
        }
        let after =
            self.judge.run(Side::After, &launch, &self.judge.options(Side::After, 16 * self.steps));
        after.is_ok_and(|after| matches!(after.ending, Ending::Fault(fault) if fault.kind == FaultKind::OutOfBounds))
    }
}
