//! Launches of great size that cost little: one far group of a huge grid, offsets past 4 GiB in
//! sparse buffers, and one long loop in as few work-items as are allowed.

use amdsim_sim::Ending;

use super::Strategy;
use super::corpus::{Best, Corpus};
use super::dice::Dice;
use crate::search::lab::Lab;
use crate::search::recipe::Recipe;
use crate::search::shape::{Grid, Group, Shape};
use crate::search::values::Style;

/// How many integers and buffers are made large.
const INPUTS: usize = 8;
/// One more than 16 bits can count, and a little.
const LONG: u64 = (1 << 16) + 3;
/// Indices just past what 24 bits hold, and past 4 GiB of dwords and of bytes.
const FAR: [u64; 4] = [(1 << 30) + 64, (1 << 24) + 64, (1 << 31) + 64, (1 << 32) + 64];

#[derive(Clone, Copy)]
enum Plan {
    /// Only the group of this id on this axis runs. With `true`, all integers are the grid's size.
    FarGroup(usize, u64, bool),
    /// Only the group of this id runs, and is as small as is allowed. All integers are as large as can be.
    FarItem(u32),
    /// The integer of this source is [`LONG`], and may be a loop's count.
    Long(usize),
    /// All values of this source are so large.
    Far(usize, u64),
}

/// Proposes each plan once, for the best recipe.
pub(super) struct Large<'a> {
    lab: Lab<'a>,
    /// The next is last. They are listed once there is a best recipe.
    plans: Option<Vec<Plan>>,
}

impl<'a> Large<'a> {
    pub(super) fn new(lab: Lab<'a>) -> Self {
        Self { lab, plans: None }
    }

    fn list(&self, group: [u32; 3]) -> Vec<Plan> {
        let hints = &self.lab.factory.hints;
        let signature = &self.lab.factory.signature;
        let integers = || signature.integers.iter().filter(|each| each.1 >= 32).take(INPUTS);
        let axes = if hints.reads_rows { 3 } else { usize::from(hints.reads_ids) };
        let mut plans = Vec::new();
        for far in FAR {
            for (axis, size) in group.map(u64::from).into_iter().enumerate().take(axes) {
                let id = match far >> 32 {
                    0 => far.div_ceil(size).max(LONG),
                    _ => u64::from(u32::MAX) / size - 1,
                };
                plans.push(Plan::FarGroup(axis, id, false));
                plans.extend(integers().next().map(|_| Plan::FarGroup(axis, id, true)));
            }
            let fitting = integers().filter(|each| each.1 > far.ilog2());
            plans.extend(fitting.map(|&(source, _)| Plan::Far(source, far)));
            if far == FAR[0] {
                plans.extend(integers().map(|&(source, _)| Plan::Long(source)));
                plans.extend(
                    signature.buffer_sources().take(INPUTS).map(|source| Plan::Far(source, far)),
                );
                plans.extend((0..axes).map(|axis| Plan::FarGroup(axis, LONG, true)));
            }
        }
        if axes > 0 {
            plans.extend([1 << 25, 1 << 26, u32::MAX - 1].map(Plan::FarItem));
        }
        plans.reverse();
        plans
    }

    fn make(&self, plan: Plan, best: &Best, dice: &mut Dice<'_>) -> Option<Recipe> {
        let mut recipe = best.recipe.clone();
        recipe.is_sparse = true;
        recipe.steps = Some(2 * best.steps);
        match plan {
            Plan::FarGroup(axis, id, sets_sizes) => {
                let size = isolate(&mut recipe, dice, axis, id)?;
                for &(source, _) in dice.factory.signature.integers.iter().filter(|_| sets_sizes) {
                    recipe.set(source, size.into());
                }
                Some(recipe)
            }
            Plan::FarItem(id) => {
                recipe.shape = dice.shapes.make(Group::Least, Grid::OneGroup, &mut dice.rng);
                isolate(&mut recipe, dice, 0, id.into())?;
                for &(source, bits) in &dice.factory.signature.integers {
                    recipe.set(source, u64::MAX >> (65 - bits));
                }
                Some(recipe)
            }
            Plan::Far(source, far) => {
                recipe.set(source, far);
                Some(recipe)
            }
            Plan::Long(source) => {
                recipe.shape = dice.shapes.make(Group::Least, Grid::OneGroup, &mut dice.rng);
                // Other loops should be short.
                for &(other, _) in &dice.factory.signature.integers {
                    recipe.sources[other].style = Style::Exact(1);
                }
                let steps = self.predict(&mut recipe, source)?;
                recipe.set(source, LONG);
                recipe.steps = Some(2 * steps);
                (steps <= 2 * self.lab.budget.steps).then_some(recipe)
            }
        }
    }

    /// The steps with [`LONG`] for `source`, if they grow in line with those of two short runs.
    fn predict(&self, recipe: &mut Recipe, source: usize) -> Option<u64> {
        const SHORT: u64 = 128;
        let mut steps = |count| {
            recipe.set(source, count);
            let outcome = self.lab.explore(recipe, self.lab.budget.steps / 64).ok()?.outcome;
            (outcome.ending == Ending::Finished).then_some(outcome.steps)
        };
        let short = steps(SHORT)?;
        Some(short + steps(2 * SHORT)?.saturating_sub(short) * (LONG / SHORT))
    }
}

/// Lets only the group of this `id` on `axis` run, as the last of its grid, and gives the size of that.
fn isolate(recipe: &mut Recipe, dice: &Dice<'_>, axis: usize, id: u64) -> Option<u32> {
    let workgroup = recipe.shape.workgroup;
    let id = u32::try_from(id).ok()?.min(dice.shapes.bounds.max_groups[axis].checked_sub(1)?);
    let mut grid = workgroup;
    grid[axis] = workgroup[axis].checked_mul(id + 1)?;
    recipe.shape = Shape { grid, workgroup };
    recipe.far_group = Some([0, 1, 2].map(|each| if each == axis { id } else { 0 }));
    dice.factory.given.grid.is_none().then_some(grid[axis])
}

impl Strategy for Large<'_> {
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe> {
        let best = corpus.best.as_ref()?;
        let mut plans = self.plans.take().unwrap_or_else(|| self.list(best.recipe.shape.workgroup));
        let recipe =
            std::iter::from_fn(|| plans.pop()).find_map(|plan| self.make(plan, best, dice));
        self.plans = Some(plans);
        recipe
    }
}
