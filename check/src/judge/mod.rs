//! The verdict on one launch. It depends on the launch alone, so every witness replays.
//!
//! Both sides run literally, and equal results settle it. Otherwise `before` runs again with
//! latitude, and then under other schedules and seeds, to see whether it can do the same.

mod bytes;
mod events;
mod excuse;
mod offence;
mod order;
mod outputs;
mod rerun;
mod trial;

use std::cell::Cell;

use amdsim_sim::{Cause, Ending, Fault, FaultKind, Launch, LaunchError, Options, Outcome, Site};

pub(crate) use offence::{EventMismatch, Offence};
pub(crate) use outputs::left_in;

use crate::side::Side;
use crate::{CheckOptions, FindingKind};
use trial::{Trial, Weighed};

/// The index of `before` among the sides.
pub(crate) const BEFORE: usize = 0;
/// The index of `after`.
pub(crate) const AFTER: usize = 1;

/// Faults that leave every value as it is, so that `before` still means something with them.
const HARMLESS: [FaultKind; 5] = [
    FaultKind::DeniedInput,
    FaultKind::FalseNoclobber,
    FaultKind::FalseUniform,
    FaultKind::Misaligned,
    FaultKind::MissingFeature,
];
/// The steps that setting up a run is charged.
const SET_UP: u64 = 100;

/// What one launch shows.
pub(crate) enum Judgement {
    /// Nothing, as a side did not get to its end.
    Void(Void),
    /// `after` did what `before` can.
    Agreed(Box<Agreement>),
    /// The sides differ in a way that `before` may allow.
    Unsure(Excuse, Offence),
    /// `after` did what `before` cannot.
    Convicted(Offence),
}

/// Why a launch shows nothing.
pub(crate) enum Void {
    /// `before` is undefined on it.
    Illegal(Box<Fault>),
    /// This side cannot start.
    Refused(usize, LaunchError),
    /// This side ran into something that is not modelled.
    Unsupported(usize, String, Site),
    /// This side did not end in time.
    OutOfSteps(usize),
}

impl Void {
    /// The side that is the cause.
    pub(crate) fn side(&self) -> usize {
        match *self {
            Self::Illegal(_) => BEFORE,
            Self::Refused(side, _) | Self::Unsupported(side, ..) | Self::OutOfSteps(side) => side,
        }
    }
}

/// A launch on which the sides agree.
pub(crate) struct Agreement {
    /// The literal runs. If a finding that is allowed stopped `after`, only that of `before`.
    pub(crate) outcomes: Vec<Outcome>,
    /// Whether there was anything to compare.
    pub(crate) observed: bool,
    /// What was allowed, or does no harm.
    pub(crate) tolerated: Vec<Offence>,
}

/// Why a difference may be no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excuse {
    /// `before` varies there, or takes a path that does.
    Varies(Cause),
    /// `before` has float flags that put no bound on the value.
    Unbounded,
    /// No order of atomics that was tried explains it, but not all were tried.
    UntriedOrder,
    /// `before` has a race.
    Racy,
    /// `before` is undefined in another legal run.
    Fragile,
    /// Stores to that memory are dead.
    Hidden,
    /// It shows only if fresh LDS is taken to hold numbers.
    FreshLds,
    /// The sides call different functions whose effects are not known.
    OtherCallees,
    /// `after` leaves to another module a definition that `before` had a copy of.
    DefinedElsewhere,
    /// The function depends on what its kernel sets up.
    NeedsKernel,
    /// The function is internal, so a pass may have fitted it to its callers.
    Specialised,
}

impl Excuse {
    /// Whether one such launch keeps the function from being called equivalent.
    pub(crate) fn is_grave(self) -> bool {
        !matches!(self, Self::Varies(_) | Self::Unbounded | Self::Racy | Self::Fragile)
    }
}

/// Runs both sides of one function.
pub(crate) struct Judge<'a> {
    pub(crate) sides: [&'a Side<'a>; 2],
    options: [Options; 2],
    allow: &'a [FindingKind],
    /// The most steps that `after` gets to end, or to prove that it does not.
    patience: u64,
    spent: Cell<u64>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(sides: [&'a Side<'a>; 2], check: &'a CheckOptions) -> Self {
        let options = [BEFORE, AFTER].map(|side| {
            let allowed = check.allow.iter().filter_map(|kind| match kind {
                FindingKind::Fault(kind) => {
                    Some(*kind).filter(|kind| side == AFTER || HARMLESS.contains(kind))
                }
                _ => None,
            });
            let mut options = Options::default();
            options.tolerate = allowed.chain([FaultKind::DivergentBarrier]).collect();
            (options.races, options.events, options.relaxed_barriers) = (true, true, true);
            (options.lenient, options.overlap_dynamic_lds) =
                (check.lenient, check.overlap_dynamic_lds);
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

    /// The steps of all runs so far, with their memory counted in.
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(crate) fn charge(&self, outcome: &Outcome, extra: u64) {
        let variables = outcome.variables.iter().map(|variable| &variable.last);
        let bytes: usize =
            outcome.buffers.iter().chain(variables).map(|memory| memory.bytes().len()).sum();
        let cost = SET_UP + outcome.work + extra;
        self.spent.set(self.spent() + cost + bytes as u64 / 16 + 4 * outcome.events.len() as u64);
    }

    /// The options of a literal run of one side.
    pub(crate) fn options(&self, side: usize, steps: u64) -> Options {
        let mut options = self.options[side].clone();
        options.max_steps = Some(steps);
        options
    }

    pub(crate) fn run(
        &self,
        side: usize,
        launch: &Launch,
        options: &Options,
    ) -> Result<Outcome, Void> {
        let outcome = self.sides[side]
            .program
            .run(launch, options)
            .map_err(|error| Void::Refused(side, error))?;
        self.charge(&outcome, 0);
        Ok(outcome)
    }

    /// Judges a launch on which `before` may take `steps`.
    pub(crate) fn judge(&self, launch: &Launch, steps: u64) -> Judgement {
        self.try_judge(launch, steps).unwrap_or_else(Judgement::Void)
    }

    fn try_judge(&self, launch: &Launch, steps: u64) -> Result<Judgement, Void> {
        let literal = self.run(BEFORE, launch, &self.options(BEFORE, steps))?;
        let trial = Trial { judge: self, launch, steps: 4 * literal.steps + 10_000, literal };
        match &trial.literal.ending {
            Ending::Fault(fault) if fault.kind == FaultKind::Trap => trial.weigh_trap(fault),
            ending => finished(BEFORE, ending).and_then(|()| trial.hold()),
        }
    }
}

/// Whether a run got to its end.
pub(crate) fn finished(side: usize, ending: &Ending) -> Result<(), Void> {
    match ending {
        Ending::Finished => Ok(()),
        Ending::Fault(fault) => Err(Void::Illegal(fault.clone())),
        Ending::Unsupported { what, site } => Err(Void::Unsupported(side, what.clone(), *site)),
        _ => Err(Void::OutOfSteps(side)),
    }
}
