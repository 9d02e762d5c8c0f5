//! Runs recipes for the search and its strategies, and charges them to the budget.

use amdsim_sim::{Ending, FaultKind, Launch, Options, Probe};

use super::build::{Explored, Factory};
use super::recipe::Recipe;
use crate::Budget;
use crate::diff::Diff;
use crate::judge::{Discard, Judge, Judgement, finished};
use crate::side::Side;

/// The steps that drawing one value is charged.
const DRAW: u64 = 2;

/// All that it takes to try a recipe.
#[derive(Clone, Copy)]
pub(super) struct Lab<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) factory: &'a Factory<'a>,
    pub(super) diff: &'a Diff,
    pub(super) budget: Budget,
}

impl Lab<'_> {
    /// The launch of a recipe and what it shows, unless `before` does not get through it.
    pub(super) fn judge(
        &self,
        recipe: &Recipe,
        steps: u64,
        follows_races: bool,
    ) -> Result<(Judgement, Launch), Discard> {
        let launch = match self.factory.closed(recipe) {
            Some(launch) => launch,
            None => {
                let Explored { launch, outcome, .. } = self.explore(recipe, steps)?;
                if !matches!(&outcome.ending, Ending::Fault(fault) if fault.kind == FaultKind::Trap)
                {
                    finished(Side::Before, &outcome.ending)?;
                }
                launch
            }
        };
        let judgement = if follows_races {
            self.judge.judge(&launch, steps)
        } else {
            self.judge.judge_unless_racy(&launch, steps)
        };
        Ok((judgement, launch))
    }

    /// Runs `before` on a recipe, however that ends.
    pub(super) fn explore(&self, recipe: &Recipe, steps: u64) -> Result<Explored, Discard> {
        let explored = self.factory.explore(recipe, &self.quick(Side::Before, steps));
        let explored = explored.map_err(|error| Discard::Refused(Side::Before, error))?;
        self.judge.charge(&explored.outcome, DRAW * explored.values);
        Ok(explored)
    }

    /// What the probe of this index on one side sees of a recipe.
    pub(super) fn probe(
        &self,
        recipe: &Recipe,
        steps: u64,
        side: Side,
        index: usize,
    ) -> Option<Probe> {
        let Explored { launch, mut outcome, .. } = self.explore(recipe, steps).ok()?;
        if side == Side::After {
            outcome = self.judge.run(side, &launch, &self.quick(side, steps)).ok()?;
        }
        outcome.probes.get(index).copied()
    }

    /// The options of a run that nothing is compared with.
    fn quick(&self, side: Side, steps: u64) -> Options {
        let mut options = self.judge.options(side, steps);
        options.races = false;
        options.events = false;
        options
    }
}
