//! A recipe on which `before` is undefined is tamed and tried again.

use amdsim_sim::FaultKind;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Grade;
use super::corpus::Corpus;
use super::dice::Dice;
use crate::search::recipe::Recipe;
use crate::search::shape::{Grid, Group};

/// How many times one recipe is tried again.
const RETRIES: u32 = 2;

/// Proposes a milder form of the last recipe, if that failed.
#[derive(Default)]
pub(super) struct Retry {
    pending: Option<Recipe>,
    /// How often the last recipe has been tried again.
    retries: u32,
}

impl Retry {
    /// The recipe to try again, if there is one.
    pub(super) fn take(&mut self) -> Option<Recipe> {
        self.retries = if self.pending.is_some() { self.retries + 1 } else { 0 };
        self.pending.take()
    }

    pub(super) fn hear(
        &mut self,
        dice: &mut Dice<'_>,
        corpus: &Corpus,
        recipe: &Recipe,
        grade: Grade,
    ) {
        if matches!(grade, Grade::Undefined(_) | Grade::Endless) && self.retries < RETRIES {
            self.pending = self.tamed(dice, corpus, recipe.clone(), grade);
        }
    }

    fn tamed(
        &self,
        dice: &mut Dice<'_>,
        corpus: &Corpus,
        mut recipe: Recipe,
        grade: Grade,
    ) -> Option<Recipe> {
        let rng = &mut dice.rng;
        let least = dice.shapes.make(Group::Least, Grid::OneGroup, rng);
        let smallest = corpus.smallest_shape.unwrap_or(least);
        if grade == Grade::Undefined(FaultKind::BadDivision) && !recipe.avoids_zero {
            return Some(Recipe { avoids_zero: true, ..recipe });
        }
        if grade != Grade::Endless && recipe.shape != smallest && rng.random_ratio(1, 3) {
            return Some(Recipe { shape: smallest, ..recipe });
        }

        // Borrow from a recipe that worked. Scalars are counts and strides more often than memory is.
        let known = corpus.recent.choose(rng)?;
        let sources = recipe.sources.iter_mut().zip(&known.sources);
        for ((source, known), &is_scalar) in sources.zip(&dice.factory.signature.is_scalar) {
            if rng.random_ratio(if is_scalar { 3 } else { 1 + self.retries }, 4) {
                *source = *known;
            }
        }
        if recipe.shape.items() > known.shape.items() && rng.random() {
            recipe.shape = known.shape;
        }
        Some(recipe)
    }
}
