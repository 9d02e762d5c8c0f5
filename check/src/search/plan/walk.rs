//! A random walk among the recipes of the corpus, which favours those that reached new code.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Strategy;
use super::corpus::Corpus;
use super::dice::Dice;
use crate::search::recipe::{Aim, Lds, Recipe};
use crate::search::shape::{Grid, Group};
use crate::search::signature::{NESTED, Signature};
use crate::search::values::{CORNERS, Pattern, Source, Style, pick};

/// How many pointer arguments are made to point elsewhere.
const POINTERS: usize = 16;
/// How many variables they are made to point into.
const TARGETS: usize = 4;

/// Proposes a recipe of the corpus with one step of change.
pub(super) struct Walk {
    /// How many steps have crossed corners.
    crossed: u64,
    /// How many have turned keys.
    keyed: u16,
    /// How many have taken one of `aims`.
    redirected: usize,
    aims: Vec<(usize, Aim)>,
}

impl Strategy for Walk {
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe> {
        let wants_coverage = dice.rng.random() && !corpus.covering.is_empty();
        let pool = if wants_coverage { &corpus.covering } else { &corpus.recent };
        let mut recipe = pool.choose(&mut dice.rng)?.clone();
        recipe.seed = dice.rng.random();
        if dice.rng.random_ratio(3, 4) {
            recipe.lds = corpus.least_lds.unwrap_or(Lds::Most);
        }
        if recipe.shape.items() > 256 && corpus.needed_shape().is_none() {
            recipe.shape = dice.shape(corpus);
        }
        if dice.rng.random() {
            recipe.floats = None;
            recipe.pins.clear();
        }
        let is_fussy =
            corpus.needed_shape().is_some() && !dice.factory.signature.integers.is_empty();
        match dice.rng.random_range(0..10) {
            _ if dice.round.is_multiple_of(3) && self.redirected < self.aims.len() => {
                self.redirect(dice, corpus, &mut recipe)
            }
            _ if is_fussy && dice.rng.random() => Self::resize(dice, &mut recipe),
            0 => return None,
            1 | 2 => Self::restyle(dice, corpus, &mut recipe),
            3 if dice.factory.hints.has_votes => Self::single_out(dice, &mut recipe),
            3..=5 => self.cross_corners(dice, corpus, &mut recipe),
            6 if dice.rng.random() => self.turn_keys(dice, &mut recipe),
            _ => {
                for _ in 0..dice.rng.random_range(1..=3) {
                    self.mutate(dice, corpus, &mut recipe);
                }
            }
        }
        Some(recipe)
    }
}

impl Walk {
    pub(super) fn new(signature: &Signature) -> Self {
        Self { crossed: 0, keyed: 0, redirected: 0, aims: aims(signature) }
    }

    /// Makes a scalar or two into other sizes.
    fn resize(dice: &mut Dice<'_>, recipe: &mut Recipe) {
        for _ in 0..dice.rng.random_range(1..=2) {
            if let Some(&(source, _)) = dice.factory.signature.integers.choose(&mut dice.rng) {
                recipe.set(source, dice.size(recipe.shape));
            }
        }
    }

    /// Gives all memory one style, and perhaps the scalars too.
    fn restyle(dice: &mut Dice<'_>, corpus: &Corpus, recipe: &mut Recipe) {
        let like = dice.source();
        let keeps_scalars = dice.rng.random();
        // One corner everywhere is what the identity of a reduction gets wrong.
        let corner =
            dice.rng.random_ratio(1, 5).then(|| Style::Corner(dice.rng.random_range(0..CORNERS)));
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&dice.factory.signature.is_scalar)
        {
            if !(is_scalar && keeps_scalars) {
                *source =
                    Source { style: corner.unwrap_or(like.style), salt: dice.rng.random(), ..like };
            }
        }
        recipe.aims.fill(Aim::Own(0));
        recipe.shape = dice.shape(corpus);
        recipe.order = dice.order();
    }

    /// Makes one lane differ from all the others, which is what a wrong vote or reduction misses.
    fn single_out(dice: &mut Dice<'_>, recipe: &mut Recipe) {
        let style =
            pick(&mut dice.rng, &[Style::Hinted, Style::Hinted, Style::Flag, Style::Signed]);
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&dice.factory.signature.is_scalar)
        {
            if !is_scalar {
                *source = Source { style, pattern: Pattern::Lone, salt: dice.rng.random() };
            }
        }
        recipe.shape = dice.shapes.make(Group::Wave, Grid::OneGroup, &mut dice.rng);
    }

    /// A scalar has one value a launch, so crossing the boundaries of several takes many launches.
    /// They are small ones, and every other is the next in a count through the corners.
    fn cross_corners(&mut self, dice: &mut Dice<'_>, corpus: &Corpus, recipe: &mut Recipe) {
        self.crossed += 1;
        let is_scalar = &dice.factory.signature.is_scalar;
        let has_scalars = is_scalar.contains(&true);
        let style = pick(
            &mut dice.rng,
            &[Style::Boundary, Style::Boundary, Style::Hinted, Style::Constant, Style::Mixed],
        );
        let shared = dice.rng.random_ratio(1, 6).then(|| dice.rng.random());
        let mut digits = 0;
        let mut count = self.crossed / 2;
        let is_counted = self.crossed.is_multiple_of(2);
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(is_scalar).rev() {
            source.salt = match shared {
                Some(salt) if is_scalar => salt,
                _ => dice.rng.random(),
            };
            if is_counted && (is_scalar || !has_scalars) {
                // The count covers two sources, and the others are drawn.
                source.style = Style::Corner((count % u64::from(CORNERS)) as u8);
                digits += 1;
                count = if digits < 2 { count / u64::from(CORNERS) } else { dice.rng.random() };
            } else if is_scalar || !has_scalars {
                source.style = style;
                source.pattern = Pattern::Varied;
            }
        }
        if has_scalars && dice.rng.random_ratio(3, 4) {
            recipe.shape = corpus.smallest_shape.unwrap_or(recipe.shape);
        }
    }

    /// Gives scalars the next of the values that the code compares them with, and memory a mix.
    fn turn_keys(&mut self, dice: &mut Dice<'_>, recipe: &mut Recipe) {
        self.keyed = self.keyed.wrapping_add(1);
        let is_thorough = self.keyed.is_multiple_of(2);
        let key = Style::Key(self.keyed / 2);
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&dice.factory.signature.is_scalar)
        {
            if is_scalar && is_thorough || dice.rng.random() {
                let style = if is_scalar { key } else { Style::Hinted };
                *source = Source { style, pattern: Pattern::Varied, salt: dice.rng.random() };
            }
        }
    }

    fn mutate(&mut self, dice: &mut Dice<'_>, corpus: &Corpus, recipe: &mut Recipe) {
        let count = recipe.sources.len();
        let first = if count > NESTED && dice.rng.random_ratio(7, 8) { NESTED } else { 0 };
        let at = dice.rng.random_range(first..count);
        let other = dice.rng.random_range(first..count);
        match dice.rng.random_range(0..16) {
            0 | 1 => recipe.shape = dice.shape(corpus),
            2 => recipe.order = dice.order(),
            3 => {
                recipe.sources[at] = dice.source();
                recipe.sources[other] = recipe.sources[at];
            }
            4 => recipe.sources[at] = Source { style: Style::Hinted, ..dice.source() },
            5 if dice.factory.hints.is_spatial => {
                recipe.global_offset = [0; 3].map(|_| dice.rng.random_range(0..5))
            }
            6 => recipe.sets_variables ^= true,
            9 => Self::resize(dice, recipe),
            7 | 8 => self.redirect(dice, corpus, recipe),
            _ => recipe.sources[at] = dice.source(),
        }
    }

    /// Makes a pointer argument null, less aligned, or an alias of another: each way in turn.
    fn redirect(&mut self, dice: &mut Dice<'_>, corpus: &Corpus, recipe: &mut Recipe) {
        let Some(&(index, aim)) = self.aims.get(self.redirected % self.aims.len().max(1)) else {
            return;
        };
        self.redirected += 1;
        recipe.aims.fill(Aim::Own(0));
        recipe.aims[index] = aim;
        if matches!(aim, Aim::Into(..) | Aim::Variable(..)) && dice.rng.random_ratio(3, 4) {
            // Neighbouring work-items would race, and few values would often be equal.
            recipe.shape = corpus.smallest_shape.unwrap_or(recipe.shape);
            let style = pick(&mut dice.rng, &[Style::Moderate, Style::Signed, Style::Index]);
            for (source, &is_scalar) in
                recipe.sources.iter_mut().zip(&dice.factory.signature.is_scalar)
            {
                if !is_scalar {
                    source.style = style;
                    source.pattern = Pattern::Varied;
                }
            }
        }
    }
}

/// The ways in which one pointer argument can point elsewhere, the most telling first.
fn aims(signature: &Signature) -> Vec<(usize, Aim)> {
    let buffers: Vec<_> = signature.buffers().take(POINTERS).collect();
    let nullable = buffers.iter().filter(|each| each.1.is_nullable);
    let mut aims: Vec<_> = nullable.map(|&(index, _)| (index, Aim::Null)).collect();
    for shift in [4, 0, 8, 1, 16, 2] {
        for &(index, promises) in
            buffers.iter().filter(|each| shift % each.1.align.clamp(1, 16) == 0)
        {
            let shift = shift.next_multiple_of(promises.align.clamp(1, 1 << 12));
            let others = buffers.iter().filter(|other| {
                !other.1.is_exclusive
                    && !promises.is_exclusive
                    && (other.0 < index || other.0 > index && shift > 0)
            });
            aims.extend(others.map(|other| (index, Aim::Into(other.0, shift))));
            aims.extend((shift > 0).then_some((index, Aim::Own(shift))));
            if shift <= 8 && !promises.is_exclusive && !promises.is_sized {
                let targets = 0..signature.targets.len().min(TARGETS);
                aims.extend(targets.map(|target| (index, Aim::Variable(target, shift))));
            }
        }
    }
    aims
}
