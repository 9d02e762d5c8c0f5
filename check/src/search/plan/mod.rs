//! Chooses the next launch, by asking each of a list of strategies in turn.

mod corpus;
mod dice;
mod opening;
mod retry;
mod walk;

use amdsim_sim::FaultKind;
use corpus::Corpus;
use dice::Dice;
use opening::Opening;
use retry::Retry;
use walk::Walk;

use super::build::Factory;
use super::recipe::Recipe;

/// How a launch went, where that can guide the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Feedback {
    /// The sides agreed, in code that had not run before.
    NewCode,
    /// The sides agreed about something that they wrote.
    Useful,
    /// `before` had this fault.
    Undefined(FaultKind),
    /// `before` did not end.
    Endless,
}

/// One way to think of launches.
trait Strategy {
    /// The next recipe, or nothing to let the next strategy propose one.
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe>;

    /// Hears how a recipe went, whichever strategy proposed it.
    fn hear(&mut self, _: &mut Dice<'_>, _: &Corpus, _: &Recipe, _: Feedback) {}
}

/// Chooses the launches of one function.
pub(super) struct Planner<'a> {
    strategies: Vec<Box<dyn Strategy>>,
    dice: Dice<'a>,
    corpus: Corpus,
}

impl<'a> Planner<'a> {
    pub(super) fn new(factory: &'a Factory<'a>, seed: u64) -> Self {
        Self {
            strategies: vec![
                Box::new(Retry::default()),
                Box::new(Opening),
                Box::new(Walk::new(&factory.signature)),
            ],
            dice: Dice::new(factory, seed),
            corpus: Corpus::default(),
        }
    }

    /// The first proposal of a strategy, or else a tame recipe.
    pub(super) fn next(&mut self) -> Recipe {
        self.dice.round += 1;
        let mut strategies = self.strategies.iter_mut();
        let proposal =
            strategies.find_map(|strategy| strategy.propose(&mut self.dice, &self.corpus));
        proposal.unwrap_or_else(|| self.tame())
    }

    /// A new recipe of the sort that keeps most kernels defined.
    pub(super) fn tame(&mut self) -> Recipe {
        self.dice.tame(&self.corpus)
    }

    /// Whether no recipe has been useful yet.
    pub(super) fn is_lost(&self) -> bool {
        self.corpus.recent.is_empty()
    }

    /// Tells the corpus and every strategy how `recipe` went.
    pub(super) fn hear(&mut self, recipe: &Recipe, feedback: Feedback) {
        self.corpus.add(recipe, feedback);
        for strategy in &mut self.strategies {
            strategy.hear(&mut self.dice, &self.corpus, recipe, feedback);
        }
    }
}
