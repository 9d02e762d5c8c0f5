//! Looks for the launch that a kernel was written for.
//!
//! Many kernels are only free of races in groups of one shape, with sizes that agree with the grid
//! and with each other. So this tries the groups that the code suggests, with every integer argument
//! set to one size, and then with sizes of their own.

use rand::Rng;

use super::corpus::Corpus;
use super::dice::Dice;
use super::{Feedback, Grade, Strategy};
use crate::judge::Clarity;
use crate::search::lab::Lab;
use crate::search::recipe::{Lds, Recipe};
use crate::search::shape::{Grid, Group, volume};
use crate::search::values::{Style, pick};

/// How many groups are tried.
const GROUPS: usize = 16;
/// How many ways to set the integers each group gets, until one gives clear results.
const SIZINGS: usize = 4;
/// After so many clear launches in a row, the kernel is taken to suit any group.
const EASY: u32 = 4;
/// How many random launches follow if none was clear.
const GUESSES: usize = 96;

/// Proposes each likely group with each way to set the integers.
pub(super) struct Fit {
    /// Each group, and whether a launch of it has been clear.
    groups: Vec<([u32; 3], bool)>,
    proposed: usize,
    /// How many of its launches were clear, unless one was not.
    streak: Option<u32>,
    steps: u64,
}

impl Fit {
    pub(super) fn new(lab: Lab<'_>, dice: &Dice<'_>) -> Self {
        let mut rng = dice.rng.clone();
        let mut groups = Vec::new();
        for wish in likely_groups(dice) {
            let group = dice.shapes.make(Group::Like(wish), Grid::OneGroup, &mut rng).workgroup;
            if groups.len() < GROUPS && !groups.contains(&(group, false)) {
                groups.push((group, false));
            }
        }
        Self { groups, proposed: 0, streak: Some(0), steps: lab.budget.steps }
    }
}

/// The groups that kernels are often written for, and those that this one's constants suggest.
fn likely_groups(dice: &Dice<'_>) -> Vec<[u32; 3]> {
    let hints = &dice.factory.hints;
    if !hints.has_ids {
        return vec![[1; 3]];
    }
    let most = dice.shapes.bounds.max_workgroup;
    let extents = || hints.extents.iter().rev().copied().filter(move |&size| size <= most);
    let rows = [most.min(256), 128, 64]
        .into_iter()
        .chain(extents().filter(|size| size % 16 == 0))
        .chain([most, 32]);
    let mut rows = rows.map(|size| [size, 1, 1]);
    if !hints.reads_rows {
        return rows.collect();
    }
    let sides = || extents().filter(|size| size % 4 == 0 || *size > 4);
    let squares = sides().map(|side| [side, side, 1]);
    let oblongs = sides().flat_map(|x| sides().map(move |y| [x, y, 1]));
    let usual = [[16, 16, 1], [8, 8, 1], [16, 4, 1], [1, 16, 1], [32, 8, 1], [64, 4, 1], [4, 4, 4]];
    let tiles = usual.into_iter().chain(squares).chain(oblongs);
    let tiles = tiles.filter(|&tile| volume(tile) <= most.into()).take(GROUPS);
    // Rows and tiles take turns.
    tiles.flat_map(|tile| [rows.next(), Some(tile)]).flatten().chain([[most, 1, 1]]).collect()
}

impl Strategy for Fit {
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe> {
        let count = self.groups.len();
        let (group, sizing) = loop {
            let (group, is_clear) = self.groups[self.proposed % count];
            let sizing = self.proposed / count;
            let is_settled = self.groups.iter().any(|group| group.1);
            let limit = SIZINGS * count + if is_settled { 0 } else { GUESSES };
            if self.proposed >= limit || self.streak.is_some_and(|streak| streak >= EASY) {
                return None;
            }
            self.proposed += 1;
            if sizing < 2 || !is_clear {
                break (group, sizing);
            }
        };
        let shape = dice.shapes.make(Group::Like(group), Grid::OneGroup, &mut dice.rng);
        let mut recipe = dice.fresh(shape, |_, _| Style::Small);
        let row = u64::from(shape.grid[0]);
        for &(source, _) in &dice.factory.signature.integers {
            match sizing {
                0 => recipe.set(source, row),
                1 => recipe.set(source, if row < shape.items() { 4 * row } else { row / 4 }.max(2)),
                2 => recipe.set(source, 1),
                3 => recipe.set(source, 2 * shape.items()),
                _ => recipe.set(source, dice.size(shape)),
            }
        }
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&dice.factory.signature.is_scalar)
        {
            match dice.factory.hints.packed() {
                _ if is_scalar => {}
                Some(format) if sizing % 2 == 0 => source.style = Style::Packed(format),
                _ if sizing >= SIZINGS => source.style = pick(&mut dice.rng, &Style::TAME),
                _ => {}
            }
        }
        recipe.floats =
            Some(if sizing == 0 || dice.rng.random() { Style::NearOne } else { Style::Fraction });
        recipe.lds = if sizing == 0 { Lds::Most } else { corpus.least_lds.unwrap_or(Lds::Most) };
        recipe.sets_variables = false;
        recipe.steps = Some(if sizing < 2 { self.steps } else { self.steps / 4 });
        Some(recipe)
    }

    fn hear(&mut self, recipe: &Recipe, feedback: &Feedback<'_>, is_own: bool) {
        let is_clear = feedback.grade == Grade::Agreed(Clarity::Clear);
        if let Some(group) = self.groups.iter_mut().find(|group| group.0 == recipe.shape.workgroup)
        {
            group.1 |= is_clear;
        }
        if is_own {
            self.streak = self.streak.filter(|_| is_clear).map(|streak| streak + 1);
        }
    }
}
