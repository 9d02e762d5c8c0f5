//! The search for a launch on which `after` does not refine `before`.
//!
//! It is a coverage-guided fuzzer whose inputs are whole launches.
//!
//! # Algorithm
//!
//! 1. The [`Planner`]'s strategies propose a [`Recipe`]: a shape, and a style for each input.
//! 2. The [`Factory`] makes it a launch. `before` runs once on buffers that grow as it touches them,
//!    and each value is drawn when it is first loaded, at the type of that load. So no size or
//!    layout has to be known.
//! 3. The [`Judge`] weighs the launch, the [`Tally`] counts it, and the strategies hear how it went.
//! 4. It ends at a conviction, or when the budget is spent. The budget grows while the evidence is
//!    thin. The tally then says whether the sides may be called equivalent.
//!
//! # Invariants
//!
//! - It is seeded and counts steps, never time, so it gives the same result on every machine.
//! - What the user fixed of a launch is never varied.
//! - Only a launch on which `before` is defined counts as evidence.
//! - Nothing here decides that a difference is a fault, so a bad guess only wastes a launch.
//!
//! # What it can miss
//!
//! Any fault that needs a rare input: a value that no constant of the code leads to, inputs that
//! must agree with each other, or a grid or a loop count beyond the budget.

mod build;
mod fill;
mod hints;
mod plan;
mod recipe;
mod shape;
mod signature;
mod tally;
mod values;

use amdsim_sim::{Ending, Launch, LaunchError, Options, Outcome, PartialLaunch};
use build::{Explored, Factory};
use plan::{Feedback, Planner};
use recipe::Recipe;
pub(crate) use tally::{Doubt, Gap, Tally};

use crate::diff::Diff;
use crate::judge::{Discard, Judge, Judgement, Offence, finished};
use crate::side::{Reference, Side, Sides};
use crate::{Budget, CheckOptions};

/// The most launches when only the schedule, the seed and dynamic LDS are left to vary.
const WHEN_GIVEN: u32 = 8;
/// The most launches when all have met something that is not modelled.
const WHEN_STUCK: u32 = 24;
/// The least budget at which launches are added for changed blocks that have not run.
const THOROUGH: u32 = 32;
/// A slow kernel still gets this many launches, which cover each sort of shape and value.
const OPENED: u32 = 16;
/// How many budgets of steps those may take.
const LONG: u64 = 8;
/// The least steps that one wave may take, so that loops of a few hundred rounds end.
const WAVE_STEPS: u64 = 12_000;
/// The steps that even the lowest effort may spend.
const LEAST_STEPS: u64 = 20_000;
/// The steps that drawing one value is charged.
const DRAW: u64 = 2;

/// The result of a search.
pub(crate) struct Search<'a> {
    pub(crate) tally: Tally<'a>,
    /// What `after` did wrong, and on which launch.
    pub(crate) found: Option<(Offence, Launch)>,
    /// The launch, of those on which both sides ended, that is most like real use.
    pub(crate) typical: Option<Launch>,
}

/// Searches until a launch convicts `after` or `budget` is spent.
pub(crate) fn search<'a>(
    judge: &Judge<'_>,
    diff: &'a Diff,
    options: &CheckOptions,
    budget: Budget,
) -> Search<'a> {
    let factory = Factory::new(judge.sides, &options.launch);
    let mut planner = Planner::new(&factory, options.seed);
    let mut search = Search { tally: Tally::new(diff), found: None, typical: None };
    let mut tried = 0;
    let mut longest = None;
    let mut best = None;
    while search.wants_more(&factory, budget, tried, judge.spent()) {
        tried += 1;
        let recipe = planner.next();
        let waves =
            recipe.shape.items().div_ceil(judge.sides.reference.program.target().wave_size.into());
        let steps = match longest {
            _ if factory.is_given() => budget.steps.saturating_mul(64),
            // Wild inputs make many loops endless, so a launch gets little more than others took.
            Some(longest) => waves
                .saturating_mul(WAVE_STEPS.max(4 * longest))
                .min(budget.steps / 4)
                .max(4 * longest),
            None if tried <= 4 && recipe.is_plain() => budget.steps,
            None => budget.steps / 16,
        };
        let steps = steps.max(WAVE_STEPS);
        let (launch, judgement) = match explore(judge, &factory, &recipe, steps) {
            Ok(launch) => {
                let judgement = judge.judge(&launch, steps);
                (launch, judgement)
            }
            Err(discard) => (Launch::new([1; 3], [1; 3]), Judgement::Discard(discard)),
        };
        match judgement {
            Judgement::Convicted(offence) => search.found = Some((offence, launch)),
            Judgement::Unsure(excuse, offence) => {
                search.tally.doubt(Doubt { excuse, offence, launch }, &recipe)
            }
            Judgement::Discard(discard) => {
                match &discard {
                    Discard::Illegal(fault) => {
                        planner.hear(&recipe, Feedback::Undefined(fault.kind))
                    }
                    Discard::OutOfSteps(Side::Before) => planner.hear(&recipe, Feedback::Endless),
                    _ => {}
                }
                search.tally.discard(discard);
            }
            Judgement::Agreed(agreement) => {
                let is_new = search.tally.agree(&agreement, &launch);
                let before = &agreement.outcomes[0];
                if agreement.observed && (recipe.is_plain() || is_new) {
                    longest = longest.max(Some(before.steps / waves));
                }
                let score = Some(typicality(&recipe, before, agreement.observed));
                if options.counters && agreement.outcomes.len() == 2 && score > best {
                    best = score;
                    search.typical = Some(launch);
                }
                // The undef of a race is slow to follow, and hides what `after` does.
                let is_useful =
                    agreement.observed && (before.races.is_empty() || planner.is_lost());
                if is_new {
                    planner.hear(&recipe, Feedback::NewCode);
                } else if is_useful {
                    planner.hear(&recipe, Feedback::Useful);
                }
            }
        }
    }
    search
}

impl Search<'_> {
    fn wants_more(&self, factory: &Factory<'_>, budget: Budget, tried: u32, spent: u64) -> bool {
        let within = |times: u32| {
            tried < budget.launches.saturating_mul(times)
                && spent < budget.steps.saturating_mul(times.into()).max(LEAST_STEPS)
        };
        let is_over = self.found.is_some()
            || factory.is_complete()
            || factory.is_given() && tried >= WHEN_GIVEN
            || self.tally.is_stuck() && tried >= WHEN_STUCK;
        tried == 0
            || !is_over
                && (within(1)
                    || tried < budget.launches.min(OPENED)
                        && spent < budget.steps.saturating_mul(LONG)
                    || within(4) && self.tally.is_thin()
                    || within(2) && budget.launches >= THOROUGH && self.tally.unreached().is_some())
    }
}

/// The launch of a recipe, unless `before` does not get through it.
fn explore(
    judge: &Judge<'_>,
    factory: &Factory<'_>,
    recipe: &Recipe,
    steps: u64,
) -> Result<Launch, Discard> {
    if let Some(launch) = factory.closed(recipe) {
        return Ok(launch);
    }
    let mut options = judge.options(Side::Before, steps);
    options.races = false;
    options.events = false;
    let Explored { launch, outcome, values } =
        factory.explore(recipe, &options).map_err(|error| Discard::Refused(Side::Before, error))?;
    judge.charge(&outcome, DRAW * values);
    match &outcome.ending {
        Ending::Fault(fault) if fault.kind == amdsim_sim::FaultKind::Trap => Ok(launch),
        ending => finished(Side::Before, ending).map(|()| launch),
    }
}

/// How like real use a launch is; more is better.
fn typicality(recipe: &Recipe, outcome: &Outcome, observed: bool) -> impl Ord + Copy + use<> {
    let ran = outcome.visits.iter().filter(|visits| visits.waves > 0);
    let (blocks, waves, lanes) =
        ran.fold((0, 0, 0), |sum, visits| (sum.0 + 1, sum.1 + visits.waves, sum.2 + visits.lanes));
    let is_flat = recipe.shape.workgroup[1..] == [1, 1];
    (
        observed,
        recipe.is_plain(),
        outcome.races.is_empty(),
        recipe.shape.workgroup.iter().product::<u32>() >= 32,
        blocks,
        lanes / waves.max(1) / 8,
        is_flat,
    )
}

/// Fills the gaps of a launch with tame values, so that `side` gets to its end if it can.
pub(crate) fn complete(
    side: &Reference<'_>,
    mut given: PartialLaunch,
    options: &Options,
) -> Result<Launch, LaunchError> {
    let sides = Sides { reference: side, candidate: &side.ir };
    // The given buffers can be huge, so they are moved if there is nothing to explore.
    let buffers = given.buffers.iter_mut().map(std::mem::take).collect();
    let factory = Factory::new(sides, &given);
    let seed = given.seed.unwrap_or(0);
    if let Some(mut launch) = factory.closed(&Planner::new(&factory, seed).next()) {
        launch.buffers = buffers;
        return Ok(launch);
    }
    given.buffers = buffers;

    let factory = Factory::new(sides, &given);
    let mut planner = Planner::new(&factory, seed);
    let mut exploring = Options::default();
    exploring.lenient = options.lenient;
    exploring.overlap_dynamic_lds = options.overlap_dynamic_lds;
    exploring.relaxed_barriers = true;
    exploring.tolerate = options.tolerate.clone();
    exploring.max_steps = Some(Budget::default().steps);
    let explored = factory.explore(&planner.next(), &exploring)?;
    if matches!(explored.outcome.ending, Ending::Fault(_)) {
        for _ in 0..WHEN_STUCK {
            if let Ok(other) = factory.explore(&planner.tame(), &exploring)
                && other.outcome.ending == Ending::Finished
            {
                return Ok(other.launch);
            }
        }
    }
    Ok(explored.launch)
}
