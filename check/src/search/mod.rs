//! The search for a launch on which `after` does not refine `before`.
//!
//! It is seeded and counts steps, never time, so it gives the same result on every machine.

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

pub(crate) use tally::{Doubt, Gap, Tally};

use crate::diff::Diff;
use crate::judge::{BEFORE, Judge, Judgement, Offence, Void, finished};
use crate::side::Side;
use crate::{Budget, CheckOptions};
use build::{Explored, Factory};
use plan::Planner;
use recipe::Recipe;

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
    let (mut tried, mut longest, mut best) = (0, None, None);
    while search.wants_more(&factory, budget, tried, judge.spent()) {
        tried += 1;
        let recipe = planner.next();
        let waves =
            recipe.shape.items().div_ceil(judge.sides[BEFORE].program.target().wave_size.into());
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
            Err(void) => (Launch::new([1; 3], [1; 3]), Judgement::Void(void)),
        };
        match judgement {
            Judgement::Convicted(offence) => search.found = Some((offence, launch)),
            Judgement::Unsure(excuse, offence) => {
                search.tally.doubt(Doubt { excuse, offence, launch }, recipe.is_plain())
            }
            Judgement::Void(void) => {
                match &void {
                    Void::Illegal(fault) => planner.reject(recipe, Some(fault.kind)),
                    Void::OutOfSteps(BEFORE) => planner.reject(recipe, None),
                    _ => {}
                }
                search.tally.discard(void);
            }
            Judgement::Agreed(agreement) => {
                let (is_new, before) =
                    (search.tally.agree(&agreement, &launch), &agreement.outcomes[BEFORE]);
                if agreement.observed && (recipe.is_plain() || is_new) {
                    longest = longest.max(Some(before.steps / waves));
                }
                let score = Some(typicality(&recipe, before, agreement.observed));
                if options.counters && agreement.outcomes.len() == 2 && score > best {
                    (best, search.typical) = (score, Some(launch));
                }
                // The undef of a race is slow to follow, and hides what `after` does.
                if agreement.observed && (before.races.is_empty() || planner.is_lost()) || is_new {
                    planner.reward(recipe, is_new);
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
) -> Result<Launch, Void> {
    if let Some(launch) = factory.closed(recipe) {
        return Ok(launch);
    }
    let mut options = judge.options(BEFORE, steps);
    (options.races, options.events) = (false, false);
    let Explored { launch, outcome, values } =
        factory.explore(recipe, &options).map_err(|error| Void::Refused(BEFORE, error))?;
    judge.charge(&outcome, DRAW * values);
    match &outcome.ending {
        Ending::Fault(fault) if fault.kind == amdsim_sim::FaultKind::Trap => Ok(launch),
        ending => finished(BEFORE, ending).map(|()| launch),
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
    side: &Side<'_>,
    mut given: PartialLaunch,
    options: &Options,
) -> Result<Launch, LaunchError> {
    // The given buffers can be huge, so they are moved if there is nothing to explore.
    let buffers = given.buffers.iter_mut().map(std::mem::take).collect();
    let (factory, seed) = (Factory::new([side, side], &given), given.seed.unwrap_or(0));
    if let Some(mut launch) = factory.closed(&Planner::new(&factory, seed).next()) {
        launch.buffers = buffers;
        return Ok(launch);
    }
    given.buffers = buffers;

    let factory = Factory::new([side, side], &given);
    let mut planner = Planner::new(&factory, seed);
    let mut exploring = Options::default();
    (exploring.lenient, exploring.overlap_dynamic_lds) =
        (options.lenient, options.overlap_dynamic_lds);
    (exploring.relaxed_barriers, exploring.tolerate) = (true, options.tolerate.clone());
    exploring.max_steps = Some(Budget::default().steps);
    let explored = factory.explore(&planner.next(), &exploring)?;
    let is_faulty = |explored: &Explored| matches!(explored.outcome.ending, Ending::Fault(_));
    let others = (0..if is_faulty(&explored) { WHEN_STUCK } else { 0 }).map(|_| planner.tame());
    let mut others = others.filter_map(|recipe| factory.explore(&recipe, &exploring).ok());
    Ok(others.find(|other| other.outcome.ending == Ending::Finished).unwrap_or(explored).launch)
}
