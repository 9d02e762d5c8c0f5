//! The verdict on one launch. It depends on the launch alone, so every witness replays.
//!
//! `after` is right on a launch if `before` *can* do the same. IR allows many runs of one launch,
//! and only a few can be made, so the judge may also answer that it is unsure.
//!
//! # Algorithm
//!
//! 1. Run `before` *literally*: once, with one choice for all that the IR leaves open. If it is
//!    undefined, or does not end, the launch is discarded.
//! 2. Run `after` literally. If it leaves the same memory and events, the sides agree.
//! 3. Run `before` in latitude mode, which marks each byte with what else it could be. Each
//!    difference is then allowed, wrong, or open ([`bytes`], [`outputs`], [`events`]).
//! 4. Hold each wrong difference, and any fault of `after`, against the table of [`rules`]. The
//!    first that applies excuses it. One that no rule excuses convicts `after`.
//! 5. Differences that only the order of atomics leaves open go to [`order`], which tries orders.
//! 6. If nothing stands but `after` has lost a fence, [`fences`] judges the launch more strictly.
//!
//! # Invariants
//!
//! - `after` is accused only by a literal run, which finds too little undef. It is excused by a run
//!   in latitude mode, which finds too much. So both errors fall on the side of no alarm.
//! - A run in latitude mode takes the same course as the literal one, with the same concrete values.
//! - An excuse covers only the memory that its cause can reach.
//! - An excused difference is no agreement: it never counts as evidence.
//! - Every run is charged to [`Judge::spent`], so that the search's budget holds.
//!
//! # What it can miss
//!
//! - Whatever a rule hides; each says what.
//! - A wrong value inside the range that `before` allows.
//! - A fault of `after` that only another schedule, or another choice of undef, would show.

mod bytes;
mod clarity;
mod events;
mod excuse;
mod fences;
mod influence;
mod machine_rules;
mod offence;
mod order;
mod outputs;
mod rerun;
mod rules;
mod trial;

use std::cell::Cell;
use std::collections::BTreeSet;

use amdsim_sim::{
    Concession, Ending, Fault, FaultKind, Launch, LaunchError, Options, Outcome, Site,
};
pub(crate) use clarity::Clarity;
pub(crate) use excuse::Excuse;
pub(crate) use offence::{EventMismatch, Offence};
pub(crate) use outputs::left_in;
use trial::{Trial, Weighed};

use crate::side::{Side, Sides};
use crate::{CheckOptions, FindingKind};

/// Faults that leave every value as it is, so that `before` still means something with them.
pub(crate) const HARMLESS: [FaultKind; 5] = [
    FaultKind::DeniedInput,
    FaultKind::FalseNoclobber,
    FaultKind::FalseUniform,
    FaultKind::Misaligned,
    FaultKind::MissingFeature,
];
/// The steps that setting up a run is charged.
const SET_UP: u64 = 1000;

/// The bytes of memory that are charged as one step.
const BYTES_PER_STEP: u64 = 64;

/// What one launch shows.
pub(crate) enum Judgement {
    /// Nothing, as a side did not get to its end.
    Discard(Discard),
    /// `after` did what `before` can.
    Agreed(Box<Agreement>),
    /// The sides differ in a way that `before` may allow.
    Unsure(Excuse, Offence),
    /// `after` did what `before` cannot.
    Convicted(Offence),
}

/// Why a launch shows nothing.
pub(crate) enum Discard {
    /// `before` is undefined on it.
    Illegal(Box<Fault>),
    /// This side cannot start.
    Refused(Side, LaunchError),
    /// This side ran into something that is not modelled.
    Unsupported(Side, String, Site),
    /// This side did not end in time.
    OutOfSteps(Side),
}

impl Discard {
    /// The side that is the cause.
    pub(crate) fn side(&self) -> Side {
        match *self {
            Self::Illegal(_) => Side::Before,
            Self::Refused(side, _) | Self::Unsupported(side, ..) | Self::OutOfSteps(side) => side,
        }
    }
}

/// A launch on which the sides agree.
pub(crate) struct Agreement {
    /// The literal runs. If a finding that is allowed stopped `after`, only that of `before`.
    pub(crate) outcomes: Vec<Outcome>,
    /// How much there was to compare.
    pub(crate) clarity: Clarity,
    /// What was allowed, or does no harm.
    pub(crate) tolerated: Vec<Offence>,
    /// The exceptions that the agreement rests on.
    pub(crate) concessions: BTreeSet<Concession>,
}

/// Runs both sides of one function.
pub(crate) struct Judge<'a> {
    pub(crate) sides: Sides<'a>,
    options: [Options; 2],
    allow: &'a [FindingKind],
    /// The most steps that `after` gets to end, or to prove that it does not.
    patience: u64,
    spent: Cell<u64>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(sides: Sides<'a>, check: &'a CheckOptions) -> Self {
        let options = Side::BOTH.map(|side| {
            let allowed = check.allow.iter().filter_map(|kind| match kind {
                FindingKind::Fault(kind) if side == Side::After || HARMLESS.contains(kind) => {
                    Some(*kind)
                }
                _ => None,
            });
            let mut options = Options::default();
            options.tolerate = allowed.chain([FaultKind::DivergentBarrier]).collect();
            options.races = true;
            options.events = sides.candidate.ir().is_some();
            options.relaxed_barriers = true;
            options.masks_matrices = true;
            options.releases_at_barriers =
                sides.candidate.ir().is_none() && sides.reference.releases_at_barriers();
            options.lenient = check.lenient;
            options.overlap_dynamic_lds = check.overlap_dynamic_lds;
            options
        });
        Self {
            sides,
            options,
            allow: &check.allow,
            patience: check.budget.steps,
            spent: Cell::new(0),
        }
    }

    /// This judge, for launches whose LDS starts with numbers. Fresh LDS is undef, so nothing
    /// that it finds is a fault.
    pub(crate) fn with_filled_lds(mut self) -> Self {
        self.options.iter_mut().for_each(|options| options.fill_lds = true);
        self.spent.set(0);
        self
    }

    /// A judge for whom a barrier orders only what its fences do.
    fn with_fenced_barriers(&self) -> Self {
        let mut options = self.options.clone();
        options.iter_mut().for_each(|options| options.fenced_barriers = true);
        Self { options, spent: Cell::new(0), ..*self }
    }

    /// The steps of all runs so far, with their memory counted in.
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(crate) fn charge(&self, outcome: &Outcome, extra: u64) {
        let variables =
            outcome.variables.iter().map(|each| each.last.span_with(&each.initial).len());
        let bytes: usize =
            outcome.buffers.iter().map(|memory| memory.bytes().len()).chain(variables).sum();
        let cost = SET_UP + outcome.work + extra;
        self.spent.set(
            self.spent() + cost + bytes as u64 / BYTES_PER_STEP + 4 * outcome.events.len() as u64,
        );
    }

    /// The options of a literal run of one side.
    pub(crate) fn options(&self, side: Side, steps: u64) -> Options {
        let mut options = self.options[side].clone();
        options.max_steps = Some(steps);
        options
    }

    pub(crate) fn run(
        &self,
        side: Side,
        launch: &Launch,
        options: &Options,
    ) -> Result<Outcome, Discard> {
        let outcome = self
            .sides
            .get(side)
            .run(launch, options)
            .map_err(|error| Discard::Refused(side, error))?;
        self.charge(&outcome, 0);
        Ok(outcome)
    }

    /// Judges a launch on which `before` may take `steps`.
    pub(crate) fn judge(&self, launch: &Launch, steps: u64) -> Judgement {
        self.try_judge(launch, &self.options(Side::Before, steps))
            .unwrap_or_else(Judgement::Discard)
    }

    /// The same, but a launch on which `before` races is discarded, which is far quicker.
    pub(crate) fn judge_unless_racy(&self, launch: &Launch, steps: u64) -> Judgement {
        let mut options = self.options(Side::Before, steps);
        options.stop_at_race = true;
        self.try_judge(launch, &options).unwrap_or_else(Judgement::Discard)
    }

    fn try_judge(&self, launch: &Launch, options: &Options) -> Result<Judgement, Discard> {
        let literal = self.run(Side::Before, launch, options)?;
        if let Some(race) = literal.races.first().filter(|_| options.stop_at_race) {
            return Err(Discard::Illegal(Box::new(race.clone())));
        }
        let trial = Trial::new(self, launch, literal);
        match &trial.literal.ending {
            Ending::Fault(fault) if fault.kind == FaultKind::Trap => trial.weigh_trap(fault),
            ending => finished(Side::Before, ending).and_then(|()| trial.hold()),
        }
    }
}

/// Whether a run got to its end.
pub(crate) fn finished(side: Side, ending: &Ending) -> Result<(), Discard> {
    match ending {
        Ending::Finished => Ok(()),
        Ending::Fault(fault) => Err(Discard::Illegal(fault.clone())),
        Ending::Unsupported { what, site } => Err(Discard::Unsupported(side, what.clone(), *site)),
        _ => Err(Discard::OutOfSteps(side)),
    }
}
