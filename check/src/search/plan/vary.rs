//! The steps of the walk: ways to make one recipe from another.

use rand::Rng;

use super::Planner;
use crate::search::recipe::{Aim, Recipe};
use crate::search::shape::{Grid, Group};
use crate::search::signature::{NESTED, Signature};
use crate::search::values::{CORNERS, Pattern, Source, Style, pick};

/// How many pointer arguments are made to point elsewhere.
const POINTERS: usize = 16;

impl Planner<'_> {
    /// Gives all memory one style, and perhaps the scalars too.
    pub(super) fn restyle(&mut self, recipe: &mut Recipe) {
        let (like, keeps_scalars) = (self.source(), self.rng.random());
        // One corner everywhere is what the identity of a reduction gets wrong.
        let corner =
            self.rng.random_ratio(1, 5).then(|| Style::Corner(self.rng.random_range(0..CORNERS)));
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&self.factory.signature.is_scalar)
        {
            if !(is_scalar && keeps_scalars) {
                *source =
                    Source { style: corner.unwrap_or(like.style), salt: self.rng.random(), ..like };
            }
        }
        recipe.aims.fill(Aim::Own(0));
        (recipe.shape, recipe.order) = (self.shape(), self.order());
    }

    /// Makes one lane differ from all the others, which is what a wrong vote or reduction misses.
    pub(super) fn single_out(&mut self, recipe: &mut Recipe) {
        let style =
            pick(&mut self.rng, &[Style::Hinted, Style::Hinted, Style::Flag, Style::Signed]);
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&self.factory.signature.is_scalar)
        {
            if !is_scalar {
                *source = Source { style, pattern: Pattern::Lone, salt: self.rng.random() };
            }
        }
        recipe.shape = self.shapes.make(Group::Wave, Grid::OneGroup, &mut self.rng);
    }

    /// A scalar has one value a launch, so crossing the boundaries of several takes many launches.
    /// They are small ones, and every other is the next in a count through the corners.
    pub(super) fn cross_corners(&mut self, recipe: &mut Recipe) {
        self.crossed += 1;
        let is_scalar = &self.factory.signature.is_scalar;
        let has_scalars = is_scalar.contains(&true);
        let style = pick(
            &mut self.rng,
            &[Style::Boundary, Style::Boundary, Style::Hinted, Style::Constant, Style::Mixed],
        );
        let shared = self.rng.random_ratio(1, 6).then(|| self.rng.random());
        let (mut digits, mut count, is_counted) =
            (0, self.crossed / 2, self.crossed.is_multiple_of(2));
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(is_scalar).rev() {
            source.salt = shared.filter(|_| is_scalar).unwrap_or_else(|| self.rng.random());
            if is_counted && (is_scalar || !has_scalars) {
                // The count covers two sources, and the others are drawn.
                source.style = Style::Corner((count % u64::from(CORNERS)) as u8);
                digits += 1;
                count = if digits < 2 { count / u64::from(CORNERS) } else { self.rng.random() };
            } else if is_scalar || !has_scalars {
                (source.style, source.pattern) = (style, Pattern::Varied);
            }
        }
        if has_scalars && self.rng.random_ratio(3, 4) {
            recipe.shape = self.smallest.unwrap_or(recipe.shape);
        }
    }

    /// Gives scalars the next of the values that the code compares them with, and memory a mix.
    pub(super) fn turn_keys(&mut self, recipe: &mut Recipe) {
        self.keyed = self.keyed.wrapping_add(1);
        let (is_thorough, key) = (self.keyed.is_multiple_of(2), Style::Key(self.keyed / 2));
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&self.factory.signature.is_scalar)
        {
            if is_scalar && is_thorough || self.rng.random() {
                let style = if is_scalar { key } else { Style::Hinted };
                *source = Source { style, pattern: Pattern::Varied, salt: self.rng.random() };
            }
        }
    }

    pub(super) fn mutate(&mut self, recipe: &mut Recipe) {
        let count = recipe.sources.len();
        let first = if count > NESTED && self.rng.random_ratio(7, 8) { NESTED } else { 0 };
        let (at, other) =
            (self.rng.random_range(first..count), self.rng.random_range(first..count));
        match self.rng.random_range(0..16) {
            0 | 1 => recipe.shape = self.shape(),
            2 => recipe.order = self.order(),
            3 => {
                recipe.sources[at] = self.source();
                recipe.sources[other] = recipe.sources[at];
            }
            4 => recipe.sources[at] = Source { style: Style::Hinted, ..self.source() },
            5 if self.factory.hints.is_spatial => {
                recipe.global_offset = [0; 3].map(|_| self.rng.random_range(0..5))
            }
            6 => recipe.sets_variables ^= true,
            7 | 8 => self.redirect(recipe),
            _ => recipe.sources[at] = self.source(),
        }
    }

    /// Makes a pointer argument null, less aligned, or an alias of another: each way in turn.
    pub(super) fn redirect(&mut self, recipe: &mut Recipe) {
        let Some(&(index, aim)) = self.aims.get(self.redirected % self.aims.len().max(1)) else {
            return;
        };
        self.redirected += 1;
        recipe.aims.fill(Aim::Own(0));
        recipe.aims[index] = aim;
        if matches!(aim, Aim::Into(..)) && self.rng.random_ratio(3, 4) {
            // Neighbouring work-items would race, and few values would often be equal.
            recipe.shape = self.smallest.unwrap_or(recipe.shape);
            let memory = recipe
                .sources
                .iter_mut()
                .zip(&self.factory.signature.is_scalar)
                .filter(|each| !each.1);
            let style = pick(&mut self.rng, &[Style::Moderate, Style::Signed, Style::Index]);
            memory
                .for_each(|(source, _)| (source.style, source.pattern) = (style, Pattern::Varied));
        }
    }
}

/// The ways in which one pointer argument can point elsewhere, the most telling first.
pub(super) fn aims(signature: &Signature) -> Vec<(usize, Aim)> {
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
        }
    }
    aims
}
