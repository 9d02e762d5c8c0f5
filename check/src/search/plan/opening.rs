//! A fixed opening covers each sort of shape and value once, the most telling first, so that a
//! budget of two or three launches is worth having.

use amdsim_sim::WaveOrder;
use rand::Rng;

use super::Strategy;
use super::corpus::Corpus;
use super::dice::Dice;
use crate::search::recipe::{Lds, Recipe};
use crate::search::shape::{Grid, Group};
use crate::search::values::Style;

/// The first launches: the group, the grid, and the styles of scalars and of memory.
const OPENING: [(Group, Grid, Style, Style); 26] = [
    (Group::TwoWaves, Grid::OneGroup, Style::Small, Style::Small),
    (Group::Wave, Grid::Ragged, Style::Size, Style::Mixed),
    (Group::Cuboid, Grid::OneGroup, Style::Mixed, Style::Signed),
    (Group::Least, Grid::OneGroup, Style::Small, Style::Small),
    (Group::TwoWaves, Grid::Groups, Style::Size, Style::Small),
    (Group::Wave, Grid::OneGroup, Style::Key(0), Style::Hinted),
    (Group::Largest(0), Grid::OneGroup, Style::Size, Style::Small),
    (Group::Wave, Grid::OneGroup, Style::Boundary, Style::Boundary),
    (Group::Cuboid, Grid::Ragged, Style::Small, Style::Small),
    (Group::Wave, Grid::OneGroup, Style::Magnitude, Style::Magnitude),
    (Group::TwoWaves, Grid::OneGroup, Style::Signed, Style::Signed),
    (Group::Wave, Grid::OneGroup, Style::Corner(0), Style::Corner(0)),
    (Group::Wave, Grid::OneGroup, Style::HighBits, Style::HighBits),
    (Group::TwoWaves, Grid::OneGroup, Style::Corner(1), Style::Flag),
    (Group::Wave, Grid::OneGroup, Style::Random, Style::Random),
    (Group::Waves, Grid::OneGroup, Style::Moderate, Style::Moderate),
    (Group::Few, Grid::Layered, Style::Small, Style::Small),
    (Group::Wave, Grid::OneGroup, Style::Corner(2), Style::Corner(2)),
    (Group::Wave, Grid::OneGroup, Style::Corner(3), Style::Corner(3)),
    (Group::Wave, Grid::OneGroup, Style::Corner(4), Style::Corner(4)),
    (Group::Wave, Grid::OneGroup, Style::Corner(5), Style::Corner(5)),
    (Group::Wave, Grid::OneGroup, Style::Corner(6), Style::Corner(6)),
    (Group::Few, Grid::OneGroup, Style::Over(8), Style::Over(8)),
    (Group::Least, Grid::OneGroup, Style::Over(16), Style::Over(16)),
    (Group::Largest(1), Grid::OneGroup, Style::Size, Style::Small),
    (Group::Largest(2), Grid::OneGroup, Style::Size, Style::Small),
];

/// Proposes each row of [`OPENING`].
pub(super) struct Opening;

impl Strategy for Opening {
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe> {
        let round = dice.round;
        let &(group, grid, scalars, memory) = OPENING.get(round - 1)?;
        let hints = &dice.factory.hints;
        let needs_one_item = round == 1 && !hints.has_ids
            || matches!(group, Group::Largest(1..)) && !hints.is_spatial;
        let group = if needs_one_item { Group::Least } else { group };
        let shape = dice.shapes.make(group, grid, &mut dice.rng);
        let mut recipe = dice.fresh(shape, |is_scalar, _| if is_scalar { scalars } else { memory });
        // Other values tell more on a launch that suits the kernel than on one whose results are hidden.
        if let (Some(shape), Some(best), Group::Wave | Group::TwoWaves) =
            (corpus.needed_shape(), &corpus.best, group)
        {
            recipe.shape = shape;
            for &(source, _) in &dice.factory.signature.integers {
                recipe.sources[source] = best.recipe.sources[source];
            }
            return Some(Recipe { lds: best.recipe.lds, ..recipe });
        }
        let random = WaveOrder::Random(dice.rng.random::<u32>().into());
        recipe.order = [WaveOrder::Reverse, random, WaveOrder::Forward][(round + 1) % 3];
        recipe.lds = if matches!(round, 2 | 4 | 7) { Lds::Most } else { Lds::Modest };
        Some(recipe)
    }
}
