//! Chooses the next launch.
//!
//! A fixed opening covers each sort of shape and value once, the most telling first, so that a
//! budget of two or three launches is worth having. After that the search is a random walk among
//! launches on which `before` is defined, which favours those that reached new code.

use amdsim_gcn::LaunchBounds;
use amdsim_sim::{FaultKind, WaveOrder};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::build::Factory;
use super::recipe::{Aim, Lds, Recipe};
use super::shape::{Grid, Group, Shape, Shapes};
use super::signature::NESTED;
use super::values::{CORNERS, Pattern, Source, Style, pick};

/// The first launches: the group, the grid, and the styles of scalars and of memory.
const OPENING: [(Group, Grid, Style, Style); 19] = [
    (Group::TwoWaves, Grid::OneGroup, Style::Small, Style::Small),
    (Group::Wave, Grid::Ragged, Style::Size, Style::Mixed),
    (Group::Solid, Grid::OneGroup, Style::Mixed, Style::Signed),
    (Group::Least, Grid::OneGroup, Style::Small, Style::Small),
    (Group::TwoWaves, Grid::Groups, Style::Size, Style::Small),
    (Group::Wave, Grid::OneGroup, Style::Key(0), Style::Hinted),
    (Group::Largest(0), Grid::OneGroup, Style::Size, Style::Small),
    (Group::Wave, Grid::OneGroup, Style::Boundary, Style::Boundary),
    (Group::Solid, Grid::Ragged, Style::Small, Style::Small),
    (Group::Wave, Grid::OneGroup, Style::Magnitude, Style::Magnitude),
    (Group::TwoWaves, Grid::OneGroup, Style::Signed, Style::Signed),
    (Group::Wave, Grid::OneGroup, Style::Corner(0), Style::Corner(0)),
    (Group::Wave, Grid::OneGroup, Style::HighBits, Style::HighBits),
    (Group::TwoWaves, Grid::OneGroup, Style::Corner(1), Style::Flag),
    (Group::Wave, Grid::OneGroup, Style::Random, Style::Random),
    (Group::Waves, Grid::OneGroup, Style::Moderate, Style::Moderate),
    (Group::Few, Grid::Layered, Style::Small, Style::Small),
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
    /// Useful recipes that reached new code.
    pioneers: Vec<Recipe>,
    recent: Vec<Recipe>,
    /// The smallest shape that was useful.
    smallest: Option<Shape>,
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
            pioneers: Vec::new(),
            recent: Vec::new(),
            smallest: None,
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
            recipe.order =
                if self.made.is_multiple_of(2) { self.order() } else { WaveOrder::Forward };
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
        recipe.lds = if recipe.lds == Lds::Most { Lds::Ample } else { recipe.lds };
        if recipe.shape.items() > 256 {
            recipe.shape = self.shape();
        }
        match self.rng.random_range(0..10) {
            0 => return self.tame(),
            1 | 2 => self.restyle(&mut recipe),
            3..=5 => self.cross_corners(&mut recipe),
            6 if self.rng.random() => self.turn_keys(&mut recipe),
            _ => (0..self.rng.random_range(1..=3)).for_each(|_| self.mutate(&mut recipe)),
        }
        recipe
    }

    /// Notes a recipe on which the sides agreed about something.
    pub(super) fn reward(&mut self, recipe: Recipe, is_pioneer: bool) {
        if is_pioneer {
            self.pioneers.push(recipe.clone());
        }
        self.smallest = self.smallest.into_iter().chain([recipe.shape]).min_by_key(Shape::items);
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
        (recipe.lds, recipe.order) =
            (pick(&mut self.rng, &[Lds::Modest, Lds::Modest, Lds::Ample]), self.order());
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
        pick(&mut self.rng, &[WaveOrder::Forward, WaveOrder::Reverse, WaveOrder::Reverse, random])
    }

    fn source(&mut self) -> Source {
        use Pattern::{Runs, Same, Sparse, Two, Varied};
        let style = if self.rng.random_ratio(1, 6) {
            Style::Mixed
        } else {
            pick(&mut self.rng, &Style::WILD)
        };
        let pattern =
            pick(&mut self.rng, &[Varied, Varied, Varied, Varied, Varied, Same, Two, Runs, Sparse]);
        Source { style, pattern, salt: self.rng.random() }
    }

    /// Gives all memory one style, and perhaps the scalars too.
    fn restyle(&mut self, recipe: &mut Recipe) {
        let (like, keeps_scalars) = (self.source(), self.rng.random());
        for (source, &is_scalar) in recipe.sources.iter_mut().zip(&self.factory.signature.is_scalar)
        {
            if !(is_scalar && keeps_scalars) {
                *source = Source { salt: self.rng.random(), ..like };
            }
        }
        recipe.aims.fill(Aim::Own(0));
        (recipe.shape, recipe.order) = (self.shape(), self.order());
    }

    /// A scalar has one value a launch, so crossing the boundaries of several takes many launches.
    /// They are small ones, and every other is the next in a count through the corners.
    fn cross_corners(&mut self, recipe: &mut Recipe) {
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
    fn turn_keys(&mut self, recipe: &mut Recipe) {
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

    fn mutate(&mut self, recipe: &mut Recipe) {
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
            7..=10 => self.redirect(recipe),
            _ => recipe.sources[at] = self.source(),
        }
    }

    /// Makes one pointer argument null, less aligned, or an alias of another.
    fn redirect(&mut self, recipe: &mut Recipe) {
        let buffers: Vec<_> = self.factory.signature.buffers().collect();
        let Some(&(index, promises)) = buffers.choose(&mut self.rng) else { return };
        let others = buffers
            .iter()
            .filter(|other| other.0 != index && !other.1.is_exclusive && !promises.is_exclusive);
        let others: Vec<_> = others.collect();
        let shift = pick(&mut self.rng, &[1, 2, 4, 4, 4, 4, 8, 8, 16]).max(promises.align);
        recipe.aims.fill(Aim::Own(0));
        recipe.aims[index] = match (self.rng.random_range(0..6), others.choose(&mut self.rng)) {
            (0, _) if promises.is_nullable => Aim::Null,
            (1 | 2, Some(other)) => Aim::Into(other.0, 0),
            (3 | 4, Some(other)) => {
                // Neighbouring work-items would race.
                recipe.shape = self.smallest.unwrap_or(recipe.shape);
                Aim::Into(other.0, shift)
            }
            _ => Aim::Own(shift.min(1 << 12)),
        };
    }
}
