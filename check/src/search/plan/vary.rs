//! Changes one thing at a time in the launch that suits the kernel best: its data, one of its
//! integers, or its grid. So the rest stays in agreement, and loops run zero, one and many times.

use amdsim_sim::WaveOrder;
use rand::Rng;

use super::Strategy;
use super::corpus::Corpus;
use super::dice::Dice;
use crate::search::recipe::{Links, Recipe};
use crate::search::shape::{Grid, Group};
use crate::search::values::{Pattern, Source, Style};

/// How many integers are varied.
const INTEGERS: usize = 24;
/// How many sources of memory are varied alone.
const MEMORIES: usize = 12;

/// One change to a recipe.
#[derive(Clone, Copy)]
enum Change {
    /// The style of all floats, which leaves indices as they are.
    Floats(Style),
    /// What all memory holds.
    Memory(Style, Pattern),
    /// What the memory of this source holds.
    OneMemory(usize, Style),
    /// The integer of this source becomes a function of itself.
    Integer(usize, fn(u64) -> u64),
    /// So do all.
    Integers(fn(u64) -> u64),
    Grid(Grid),
    Links(Links),
}

/// Proposes each change to whichever recipe is the best by then, and all again if that gets better.
#[derive(Default)]
pub(super) struct Vary {
    /// The next is last.
    changes: Vec<Change>,
    /// The generation of the best recipe when they were listed.
    listed_for: Option<u32>,
}

impl Strategy for Vary {
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe> {
        let best = corpus.best.as_ref()?;
        if self.changes.is_empty()
            && self.listed_for.replace(best.generation) != Some(best.generation)
        {
            self.changes = changes(dice);
            self.changes.reverse();
        }
        let mut recipe = self.changes.pop()?.apply(&best.recipe, dice);
        recipe.seed = dice.rng.random();
        recipe.order = if dice.rng.random() { WaveOrder::Forward } else { WaveOrder::Reverse };
        recipe.steps = Some(8 * best.steps + 50_000);
        Some(recipe)
    }
}

/// The changes that mean something to this kernel. Those of data and of integers take turns.
fn changes(dice: &Dice<'_>) -> Vec<Change> {
    use Pattern::{Same, Varied};
    let hints = &dice.factory.hints;
    let signature = &dice.factory.signature;
    let mut data = Vec::new();
    if hints.has_floats {
        data.extend([Style::Fraction, Style::NearOne].map(Change::Floats));
        data.extend(
            hints.formats.iter().map(|&format| Change::Memory(Style::Packed(format), Varied)),
        );
    }
    data.extend([Change::Memory(Style::Moderate, Varied), Change::Memory(Style::Random, Varied)]);
    if hints.reads_ids {
        data.extend([Grid::Groups, Grid::Layered, Grid::Ragged].map(Change::Grid));
    }
    if hints.loads_pointers {
        data.extend(
            [Links::Among(1), Links::Among(2), Links::Among(3), Links::Back].map(Change::Links),
        );
    }
    data.extend(
        [Style::Signed, Style::Index, Style::Flag, Style::Hinted]
            .map(|style| Change::Memory(style, Varied)),
    );
    data.extend([Style::Small, Style::Hinted].map(|style| Change::Memory(style, Same)));
    if hints.has_floats {
        data.extend(
            [
                Style::Scaled(-9),
                Style::Small,
                Style::Constant,
                Style::Scaled(7),
                Style::Magnitude,
                Style::Corner(0),
            ]
            .map(Change::Floats),
        );
    }
    for style in [Style::Index, Style::Random, Style::Flag, Style::Moderate] {
        let memories = signature.buffer_sources().take(MEMORIES);
        data.extend(memories.map(|source| Change::OneMemory(source, style)));
    }

    let sizes: [fn(u64) -> u64; 8] = [
        |_| 0,
        |size| size.wrapping_mul(2) + 1,
        |_| 1,
        |size| size.wrapping_sub(1),
        |_| 2,
        |size| size.wrapping_mul(4),
        |size| size / 2,
        |_| 257,
    ];
    let mut integers = Vec::new();
    for size in sizes {
        integers.extend((signature.integers.len() > 1).then_some(Change::Integers(size)));
        let each = signature.integers.iter().take(INTEGERS);
        integers.extend(each.map(|&(source, _)| Change::Integer(source, size)));
    }
    let turns = 0..data.len().max(integers.len());
    turns.flat_map(|turn| [data.get(turn), integers.get(turn)]).flatten().copied().collect()
}

impl Change {
    fn apply(self, base: &Recipe, dice: &mut Dice<'_>) -> Recipe {
        let signature = &dice.factory.signature;
        let mut recipe = base.clone();
        let resize = |recipe: &mut Recipe, source: usize, size: fn(u64) -> u64| {
            let old = match base.sources[source].style {
                Style::Exact(old) => old,
                Style::Size => base.items(),
                _ => 4,
            };
            recipe.set(source, size(old));
        };
        match self {
            Self::Floats(style) => recipe.floats = Some(style),
            Self::Memory(style, pattern) => {
                for source in (0..base.sources.len()).filter(|&source| !signature.is_scalar[source])
                {
                    recipe.sources[source] = Source { style, pattern, salt: dice.rng.random() };
                }
                // Floats that are random in every bit are mostly huge or tiny.
                recipe.floats = match style {
                    Style::Packed(_) => Some(Style::Fraction),
                    Style::Random => Some(Style::Moderate),
                    _ => None,
                };
            }
            Self::OneMemory(source, style) => {
                recipe.sources[source] =
                    Source { style, pattern: Pattern::Varied, salt: dice.rng.random() };
            }
            Self::Integer(source, size) => resize(&mut recipe, source, size),
            Self::Integers(size) => {
                for &(source, _) in &signature.integers {
                    resize(&mut recipe, source, size);
                }
            }
            Self::Grid(grid) => {
                recipe = base.reshaped(dice.shapes.make(
                    Group::Like(base.shape.workgroup),
                    grid,
                    &mut dice.rng,
                ));
            }
            Self::Links(links) => {
                // Work-items that go through the same pointers would race.
                recipe.shape = dice.shapes.make(Group::Least, Grid::OneGroup, &mut dice.rng);
                signature.integers.iter().for_each(|&(source, _)| recipe.set(source, 16));
                recipe.links = links;
            }
        }
        recipe
    }
}
