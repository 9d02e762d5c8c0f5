//! The random parts that strategies make recipes from.

use amdsim_gcn::{Features, LaunchBounds};
use amdsim_sim::WaveOrder;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::corpus::Corpus;
use crate::search::build::Factory;
use crate::search::recipe::{Aim, Lds, Links, Recipe};
use crate::search::shape::{Grid, Group, Shape, Shapes};
use crate::search::values::{Pattern, Source, Style, pick};

/// Draws shapes, styles and whole recipes that suit one function.
pub(super) struct Dice<'a> {
    pub(super) factory: &'a Factory<'a>,
    pub(super) shapes: Shapes,
    pub(super) rng: Xoshiro256PlusPlus,
    /// How many recipes the opening and the walk have been asked for.
    pub(super) round: usize,
}

impl<'a> Dice<'a> {
    pub(super) fn new(factory: &'a Factory<'a>, seed: u64) -> Self {
        let program = &factory.before.program;
        let mut bounds = LaunchBounds::of(program.module(), program.kernel(), program.target());
        if program.target().has(Features::ARCHITECTED_SGPRS) {
            // A wave gets its group's y and z in 16 bits each.
            bounds.max_groups[1..].iter_mut().for_each(|most| *most = (*most).min(1 << 16));
        }
        let shapes = Shapes {
            bounds,
            wave: program.target().wave_size,
            grid: factory.given.grid,
            workgroup: factory.given.workgroup,
        };
        Self { factory, shapes, rng: Xoshiro256PlusPlus::seed_from_u64(seed), round: 0 }
    }

    /// A recipe in which `style` chooses for each input, told whether that is a scalar.
    pub(super) fn fresh(
        &mut self,
        shape: Shape,
        style: impl Fn(bool, &mut Xoshiro256PlusPlus) -> Style,
    ) -> Recipe {
        let signature = &self.factory.signature;
        let rng = &mut self.rng;
        let source = |&is_scalar: &bool| Source {
            style: style(is_scalar, rng),
            pattern: Pattern::Varied,
            salt: rng.random(),
        };
        Recipe {
            shape,
            sources: signature.is_scalar.iter().map(source).collect(),
            aims: vec![Aim::Own(0); signature.slots.len()],
            pins: Vec::new(),
            floats: None,
            links: Links::Apart,
            far_group: None,
            is_sparse: false,
            steps: None,
            lds: Lds::Modest,
            order: WaveOrder::Forward,
            global_offset: [0; 3],
            sets_variables: self.round.is_multiple_of(2),
            avoids_zero: false,
            seed: self.rng.random(),
        }
    }

    /// A recipe of the sort that keeps most kernels defined.
    pub(super) fn tame(&mut self, corpus: &Corpus) -> Recipe {
        let shape = self.shape(corpus);
        let shared = pick(&mut self.rng, &Style::TAME);
        let mut recipe = self.fresh(shape, |_, rng| match rng.random_range(0..6) {
            0 => Style::Hinted,
            1 | 2 => pick(rng, &Style::TAME),
            _ => shared,
        });
        let roomy = if corpus.recent.is_empty() { Lds::Most } else { Lds::Modest };
        recipe.lds = pick(&mut self.rng, &[Lds::Modest, Lds::Modest, Lds::Ample, roomy]);
        recipe.order = self.order();
        recipe
    }

    /// A number that a size, a stride or a count could be on a launch of `shape`.
    pub(super) fn size(&mut self, shape: Shape) -> u64 {
        let [x, y, _] = shape.grid.map(u64::from);
        let group = u64::from(shape.workgroup[0]);
        let constant = pick(&mut self.rng, self.factory.hints.ints()).unsigned_abs() % 2048;
        let sizes = [
            x,
            x,
            x,
            y,
            shape.items(),
            group,
            2 * x,
            4 * x,
            x + 1,
            x - 1,
            x / 2,
            constant,
            2 * constant,
        ];
        if self.rng.random_ratio(2, 3) {
            pick(&mut self.rng, &sizes)
        } else {
            pick(&mut self.rng, &[0, 0, 1, 1, 1, 2, 3, 4, 8])
        }
    }

    pub(super) fn shape(&mut self, corpus: &Corpus) -> Shape {
        if let Some(shape) = corpus.needed_shape()
            && self.rng.random_ratio(3, 4)
        {
            return shape;
        }
        let hints = &self.factory.hints;
        let solid = if hints.is_spatial { 16 } else { 2 };
        let least = if hints.has_ids { 6 } else { 60 };
        let groups = [
            (Group::Least, least),
            (Group::Few, 10),
            (Group::Wave, 24),
            (Group::TwoWaves, 14),
            (Group::Waves, 6),
            (Group::Solid, solid),
            (Group::Cuboid, solid / 4),
            (Group::Largest(0), 1),
        ];
        let group =
            groups.choose_weighted(&mut self.rng, |each| each.1).map_or(Group::Wave, |each| each.0);
        let grid = pick(
            &mut self.rng,
            &[Grid::OneGroup, Grid::OneGroup, Grid::OneGroup, Grid::Groups, Grid::Ragged],
        );
        let is_layered = hints.is_spatial && self.rng.random_ratio(1, 24);
        self.shapes.make(group, if is_layered { Grid::Layered } else { grid }, &mut self.rng)
    }

    pub(super) fn order(&mut self) -> WaveOrder {
        let random = WaveOrder::Random(self.rng.random::<u32>().into());
        pick(&mut self.rng, &[WaveOrder::Forward, WaveOrder::Reverse, random])
    }

    pub(super) fn source(&mut self) -> Source {
        use Pattern::{Lone, Runs, Same, Sparse, Two, Varied};
        let style = if self.rng.random_ratio(1, 6) {
            Style::Mixed
        } else {
            pick(&mut self.rng, &Style::WILD)
        };
        let pattern = pick(
            &mut self.rng,
            &[Varied, Varied, Varied, Varied, Varied, Same, Two, Runs, Sparse, Lone],
        );
        Source { style, pattern, salt: self.rng.random() }
    }
}
