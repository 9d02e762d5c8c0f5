//! Chooses the next launch.
//!
//! A fixed opening covers each sort of shape and value once, the most telling first, so that a
//! budget of two or three launches is worth having. After that the search is a random walk among
//! launches on which `before` is defined, which favours those that reached new code.

mod vary;

use amdsim_gcn::LaunchBounds;
use amdsim_sim::{FaultKind, WaveOrder};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::build::Factory;
use super::recipe::{Aim, Lds, Recipe};
use super::shape::{Grid, Group, Shape, Shapes};
use super::values::{Pattern, Source, Style, pick};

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
/// How many of the latest useful recipes are kept to walk on from.
const RECENT: usize = 12;
/// How many times a recipe on which `before` is undefined is tamed and tried again.
const RETRIES: u32 = 2;

/// Chooses the launches of one function.
pub(super) struct Planner<'a> {
    factory: &'a Factory<'a>,
    shapes: Shapes,
    rng: Xoshiro256PlusPlus,
    /// How many recipes were made, retries aside.
    made: usize,
    /// How many of those crossed corners.
    crossed: u64,
    /// How many of them turned keys.
    keyed: u16,
    /// How many took one of `aims`.
    redirected: usize,
    aims: Vec<(usize, Aim)>,
    /// Useful recipes that reached new code.
    pioneers: Vec<Recipe>,
    recent: Vec<Recipe>,
    /// The smallest shape that was useful.
    smallest: Option<Shape>,
    /// The least dynamic LDS that was useful.
    least_lds: Lds,
    retry: Option<Recipe>,
    retries: u32,
}

impl<'a> Planner<'a> {
    pub(super) fn new(factory: &'a Factory<'a>, seed: u64) -> Self {
        let (program, given) = (&factory.before.program, factory.given);
        let bounds = LaunchBounds::of(program.module(), program.kernel(), program.target());
        Self {
            factory,
            shapes: Shapes {
                bounds,
                wave: program.target().wave_size,
                grid: given.grid,
                workgroup: given.workgroup,
            },
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            made: 0,
            crossed: 0,
            keyed: 0,
            redirected: 0,
            aims: vary::aims(&factory.signature),
            pioneers: Vec::new(),
            recent: Vec::new(),
            smallest: None,
            least_lds: Lds::Most,
            retry: None,
            retries: 0,
        }
    }

    pub(super) fn next(&mut self) -> Recipe {
        if let Some(recipe) = self.retry.take() {
            self.retries += 1;
            return recipe;
        }
        (self.made, self.retries) = (self.made + 1, 0);
        if let Some(&(group, grid, scalars, memory)) = OPENING.get(self.made - 1) {
            let hints = &self.factory.hints;
            let is_lone = self.made == 1 && !hints.has_ids
                || matches!(group, Group::Largest(1..)) && !hints.is_spatial;
            let shape =
                self.shapes.make(if is_lone { Group::Least } else { group }, grid, &mut self.rng);
            let mut recipe =
                self.fresh(shape, |is_scalar, _| if is_scalar { scalars } else { memory });
            let random = WaveOrder::Random(self.rng.random::<u32>().into());
            recipe.order = [WaveOrder::Reverse, random, WaveOrder::Forward][(self.made + 1) % 3];
            recipe.lds = if matches!(self.made, 2 | 4 | 7) { Lds::Most } else { Lds::Modest };
            return recipe;
        }
        let pool = if self.rng.random() && !self.pioneers.is_empty() {
            &self.pioneers
        } else {
            &self.recent
        };
        let Some(mut recipe) = pool.choose(&mut self.rng).cloned() else { return self.tame() };
        recipe.seed = self.rng.random();
        if self.rng.random_ratio(3, 4) {
            recipe.lds = self.least_lds;
        }
        if recipe.shape.items() > 256 {
            recipe.shape = self.shape();
        }
        match self.rng.random_range(0..10) {
            _ if self.made.is_multiple_of(3) && self.redirected < self.aims.len() => {
                self.redirect(&mut recipe)
            }
            0 => return self.tame(),
            1 | 2 => self.restyle(&mut recipe),
            3 if self.factory.hints.has_votes => self.single_out(&mut recipe),
            3..=5 => self.cross_corners(&mut recipe),
            6 if self.rng.random() => self.turn_keys(&mut recipe),
            _ => (0..self.rng.random_range(1..=3)).for_each(|_| self.mutate(&mut recipe)),
        }
        recipe
    }

    /// Whether no recipe has been useful yet.
    pub(super) fn is_lost(&self) -> bool {
        self.recent.is_empty()
    }

    /// Notes a recipe on which the sides agreed about something.
    pub(super) fn reward(&mut self, recipe: Recipe, is_pioneer: bool) {
        if is_pioneer {
            self.pioneers.push(recipe.clone());
        }
        self.smallest = self.smallest.into_iter().chain([recipe.shape]).min_by_key(Shape::items);
        self.least_lds = self.least_lds.min(recipe.lds);
        if self.recent.len() == RECENT {
            self.recent.remove(0);
        }
        self.recent.push(recipe);
    }

    /// Notes a recipe on which `before` had this fault, or did not end.
    pub(super) fn reject(&mut self, mut recipe: Recipe, fault: Option<FaultKind>) {
        if self.retries == RETRIES {
            return;
        }
        let least = self.shapes.make(Group::Least, Grid::OneGroup, &mut self.rng);
        let smallest = self.smallest.unwrap_or(least);
        if fault == Some(FaultKind::BadDivision) && !recipe.avoids_zero {
            recipe.avoids_zero = true;
        } else if fault.is_some() && recipe.shape != smallest && self.rng.random_ratio(1, 3) {
            recipe.shape = smallest;
        } else if let Some(known) = self.recent.choose(&mut self.rng) {
            // Scalars are counts and strides more often than memory is.
            let sources = recipe.sources.iter_mut().zip(&known.sources);
            for ((source, known), &is_scalar) in sources.zip(&self.factory.signature.is_scalar) {
                if self.rng.random_ratio(if is_scalar { 3 } else { 1 + self.retries }, 4) {
                    *source = *known;
                }
            }
            if recipe.shape.items() > known.shape.items() && self.rng.random() {
                recipe.shape = known.shape;
            }
        } else {
            return;
        }
        self.retry = Some(recipe);
    }

    fn fresh(
        &mut self,
        shape: Shape,
        style: impl Fn(bool, &mut Xoshiro256PlusPlus) -> Style,
    ) -> Recipe {
        let (signature, rng) = (&self.factory.signature, &mut self.rng);
        let source = |&is_scalar: &bool| Source {
            style: style(is_scalar, rng),
            pattern: Pattern::Varied,
            salt: rng.random(),
        };
        Recipe {
            shape,
            sources: signature.is_scalar.iter().map(source).collect(),
            aims: vec![Aim::Own(0); signature.slots.len()],
            lds: Lds::Modest,
            order: WaveOrder::Forward,
            global_offset: [0; 3],
            sets_variables: self.made.is_multiple_of(2),
            avoids_zero: false,
            seed: self.rng.random(),
        }
    }

    /// A recipe of the sort that keeps most kernels defined.
    pub(super) fn tame(&mut self) -> Recipe {
        let (shape, shared) = (self.shape(), pick(&mut self.rng, &Style::TAME));
        let mut recipe = self.fresh(shape, |_, rng| match rng.random_range(0..6) {
            0 => Style::Hinted,
            1 | 2 => pick(rng, &Style::TAME),
            _ => shared,
        });
        let roomy = if self.recent.is_empty() { Lds::Most } else { Lds::Modest };
        (recipe.lds, recipe.order) =
            (pick(&mut self.rng, &[Lds::Modest, Lds::Modest, Lds::Ample, roomy]), self.order());
        recipe
    }

    fn shape(&mut self) -> Shape {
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

    fn order(&mut self) -> WaveOrder {
        let random = WaveOrder::Random(self.rng.random::<u32>().into());
        pick(&mut self.rng, &[WaveOrder::Forward, WaveOrder::Reverse, random])
    }

    fn source(&mut self) -> Source {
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
