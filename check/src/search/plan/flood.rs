//! Where each work-item takes values of its own and does little with them, one launch of a large
//! grid tries tens of thousands of values for the price of a few small launches.

use amdsim_ir::Op;
use amdsim_sim::Ending;
use rand::Rng;

use super::corpus::Corpus;
use super::dice::Dice;
use super::{Feedback, Grade, Strategy};
use crate::Budget;
use crate::judge::Clarity;
use crate::search::lab::Lab;
use crate::search::recipe::Recipe;
use crate::search::shape::{Shape, volume};
use crate::search::values::{Pattern, Source, Style};
use crate::side::Side;

/// The work-items of one launch.
const ITEMS: u64 = 1 << 15;
/// The most launches at the default effort: as a rule, and where the change is one of arithmetic,
/// whose faults hide in rare values.
const LAUNCHES: u64 = 8;
const LAUNCHES_FOR_ARITHMETIC: u64 = 128;
/// The styles that take turns.
const STYLES: [Style; 4] = [Style::Mixed, Style::Random, Style::Magnitude, Style::Random];
/// How many launches may fail to be clear.
const FAILURES: u32 = 3;

/// Proposes the best recipe on a large grid, with new values each time.
pub(super) struct Flood<'a> {
    lab: Lab<'a>,
    /// The recipe on the large grid, unless it does not suit one. It is made once there is a best recipe.
    base: Option<Option<Recipe>>,
    /// How many launches it may still propose.
    left: u64,
    failures: u32,
}

impl<'a> Flood<'a> {
    pub(super) fn new(lab: Lab<'a>) -> Self {
        let changes_arithmetic = |side: Side| {
            let code = lab.judge.sides.get(side).ir();
            code.is_none_or(|code| {
                lab.diff.changed[side].iter().any(|&site| is_arithmetic(&code.inst(site).op))
            })
        };
        let most = if Side::BOTH.into_iter().all(changes_arithmetic) {
            LAUNCHES_FOR_ARITHMETIC
        } else {
            LAUNCHES
        };
        let left = most.saturating_mul(lab.budget.steps) / Budget::default().steps;
        Self { lab, base: None, left, failures: 0 }
    }

    /// `recipe` on a large grid, if more groups take more values and cost little.
    fn widen(&self, recipe: &Recipe, max_groups: u32) -> Option<Recipe> {
        let workgroup = recipe.shape.workgroup;
        let with_groups = |groups: u32| {
            let grid = [workgroup[0] * groups, workgroup[1], workgroup[2]];
            recipe.reshaped(Shape { grid, workgroup })
        };
        let allowance = self.lab.budget.steps / 4;
        let [one, two] =
            [1, 2].map(|groups| self.lab.explore(&with_groups(groups), allowance / 16).ok());
        let (one, two) = one.zip(two).filter(|(_, two)| two.outcome.ending == Ending::Finished)?;
        let size = volume(workgroup);
        let groups = (ITEMS / size).min(allowance / one.outcome.work.max(1)).min(max_groups.into());
        let takes_more = two.values >= one.values + size;
        (takes_more && !two.outcome.synchronised)
            .then(|| Recipe { steps: Some(4 * allowance), ..with_groups(groups as u32) })
    }
}

fn is_arithmetic(op: &Op) -> bool {
    matches!(
        op,
        Op::Binary { .. } | Op::Cast { .. } | Op::Call(_) | Op::ICmp { .. } | Op::FCmp { .. }
    )
}

impl Strategy for Flood<'_> {
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe> {
        let best = corpus.best.as_ref().filter(|_| dice.factory.given.grid.is_none())?;
        if self.base.is_none() {
            self.base = Some(self.widen(&best.recipe, dice.shapes.bounds.max_groups[0]));
        }

        let mut recipe =
            self.base.clone()?.filter(|_| self.left > 0 && self.failures < FAILURES)?;
        let style = STYLES[self.left as usize % STYLES.len()];
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&dice.factory.signature.is_scalar)
        {
            if !is_scalar {
                *source = Source { style, pattern: Pattern::Varied, salt: dice.rng.random() };
            }
        }
        self.left -= 1;
        recipe.floats = None;
        recipe.avoids_zero = self.failures > 0;
        recipe.seed = dice.rng.random();
        Some(recipe)
    }

    fn hear(&mut self, _: &Recipe, feedback: &Feedback<'_>, is_own: bool) {
        self.failures += u32::from(is_own && feedback.grade != Grade::Agreed(Clarity::Clear));
    }
}
