//! Turns a recipe into a launch. `before` runs once, and its buffers appear as it touches them.

use amdsim_sim::{
    Arg, Contents, Launch, LaunchError, Options, Outcome, PartialLaunch, Pointer, Schedule,
};

use super::fill::{Filler, Input};
use super::hints::Hints;
use super::recipe::{Aim, Lds, Recipe};
use super::shape::volume;
use super::signature::{Signature, Slot};
use super::values::Palette;
use crate::side::{Reference, Sides};

/// What the launches of one function are made from.
pub(super) struct Factory<'a> {
    pub(super) before: &'a Reference<'a>,
    pub(super) given: &'a PartialLaunch,
    pub(super) hints: Hints,
    pub(super) signature: Signature,
}

/// A launch, and the run of `before` that made it.
pub(super) struct Explored {
    pub(super) launch: Launch,
    pub(super) outcome: Outcome,
    /// How many values were drawn.
    pub(super) values: u64,
    /// The first few of each source.
    pub(super) inputs: Vec<Input>,
}

impl<'a> Factory<'a> {
    pub(super) fn new(sides: Sides<'a>, given: &'a PartialLaunch) -> Self {
        let hints = Hints::new(sides);
        Self { before: sides.reference, given, signature: Signature::new(sides, &hints), hints }
    }

    /// Whether the user has fixed the shape and every argument.
    pub(super) fn is_given(&self) -> bool {
        let given = self.given;
        let args = given.args.iter().flatten().count();
        given.grid.is_some() && given.workgroup.is_some() && args >= self.signature.slots.len()
    }

    /// Whether the user has left nothing open, as in a witness.
    pub(super) fn is_complete(&self) -> bool {
        self.is_given() && self.given.seed.is_some() && self.given.schedule.is_some()
    }

    pub(super) fn explore(
        &self,
        recipe: &Recipe,
        options: &Options,
    ) -> Result<Explored, LaunchError> {
        let mut filler = self.filler(recipe);
        let launch = self.outline(recipe, &mut filler);
        let (mut launch, outcome) =
            self.before.program.explore(&launch, filler.first, options, &mut filler)?;
        // A pointer that nothing went through must still lie in its buffer.
        for arg in &launch.args {
            if let Arg::Pointer(pointer) = arg
                && pointer.buffer >= filler.first
            {
                let bytes = &mut launch.buffers[pointer.buffer].bytes;
                bytes.resize(bytes.len().max(pointer.offset as usize), u8::MAX);
            }
        }
        Ok(Explored { launch, outcome, values: filler.values, inputs: filler.inputs.concat() })
    }

    /// The launch, if no buffer of it is open, so that there is nothing to explore.
    pub(super) fn closed(&self, recipe: &Recipe) -> Option<Launch> {
        let mut filler = self.is_given().then(|| self.filler(recipe))?;
        let launch = self.outline(recipe, &mut filler);
        (filler.count() == 0).then_some(launch)
    }

    fn filler<'f>(&'f self, recipe: &'f Recipe) -> Filler<'f> {
        let sizes = [recipe.shape.grid, recipe.shape.workgroup]
            .map(|sizes| volume(sizes).min(1 << 32) as i64);
        let palette = Palette {
            hints: &self.hints,
            sizes,
            floats: recipe.floats,
            avoids_zero: recipe.avoids_zero,
        };
        Filler::new(recipe, palette, self.given.buffers.len())
    }

    /// The launch, with its open buffers still empty.
    fn outline(&self, recipe: &Recipe, filler: &mut Filler<'_>) -> Launch {
        let given = self.given;
        let slots = &self.signature.slots;
        let mut launch = Launch::new(recipe.shape.grid, recipe.shape.workgroup);
        launch.groups = recipe.far_group.map_or_else(|| given.groups.clone(), |id| vec![id]);
        launch.far_parts.clone_from(&given.far_parts);
        launch.dimensions = given.dimensions.unwrap_or(launch.dimensions);
        let offset = [0, 1, 2]
            .map(|axis| recipe.global_offset[axis] * u64::from(axis < launch.dimensions.into()));
        launch.global_offset =
            given.global_offset.unwrap_or(if self.is_given() { [0; 3] } else { offset });
        launch.schedule =
            given.schedule.unwrap_or(Schedule { waves: recipe.order, reverse_lanes: false });
        launch.seed = given.seed.unwrap_or(recipe.seed);

        let fixed = |index: usize| given.args.get(index).cloned().flatten();
        let mut args: Vec<_> = (0..slots.len().max(given.args.len())).map(fixed).collect();
        let (each, rest) = self.share_lds(recipe, &args);
        launch.dynamic_lds = given.dynamic_lds.unwrap_or(rest);
        // Arguments with buffers of their own come first, so that the others can point into them.
        for is_late in [false, true] {
            for (index, slot) in slots.iter().enumerate() {
                let aim = recipe.aims[index];
                if args[index].is_some() || matches!(aim, Aim::Into(..)) != is_late {
                    continue;
                }
                let mut own =
                    |source, offset| Pointer { offset, ..filler.open(source, Some(index), 0) };
                args[index] = Some(match (slot, aim) {
                    (Slot::Value(layout, range), _) => {
                        Arg::Value(filler.fill(layout, Some(index), range.as_ref()))
                    }
                    (Slot::Lds, _) => Arg::Lds(each),
                    (Slot::Buffer(..), Aim::Null) => Arg::Value(Contents::default()),
                    (Slot::Buffer(..), Aim::Variable(target, offset)) => {
                        Arg::Variable { name: self.signature.targets[target].clone(), offset }
                    }
                    (&Slot::Buffer(source, _), Aim::Own(offset)) => {
                        Arg::Pointer(own(source, offset))
                    }
                    (&Slot::Buffer(source, _), Aim::Into(other, offset)) => {
                        Arg::Pointer(match args[other] {
                            Some(Arg::Pointer(to)) if fixed(other).is_none() => {
                                Pointer { offset, ..to }
                            }
                            _ => own(source, 0),
                        })
                    }
                });
            }
        }
        launch.args = args.into_iter().flatten().collect();

        launch.variables.clone_from(&given.variables);
        let open_variables =
            if self.is_complete() { &[] } else { self.signature.variables.as_slice() };
        for (name, layout) in open_variables {
            let is_declared =
                self.before.global(name).is_some_and(|global| global.initializer.is_none());
            let is_open = is_declared || recipe.sets_variables && !self.is_given();
            if is_open && given.variables.iter().all(|known| known.0 != *name) {
                launch.variables.push((name.clone(), filler.fill(layout, None, None)));
            }
        }
        launch.buffers.clone_from(&given.buffers);
        launch.buffers.resize(filler.first + filler.count(), Contents::default());
        for (index, _) in self.signature.buffers().filter(|(_, promises)| promises.is_sized) {
            if let (None, Arg::Pointer(pointer)) = (fixed(index), &launch.args[index]) {
                launch.buffers[pointer.buffer] = filler.fill_resource(pointer.buffer);
            }
        }
        launch
    }

    /// The bytes for each open LDS argument, and for the unsized arrays.
    fn share_lds(&self, recipe: &Recipe, args: &[Option<Arg>]) -> (u32, u32) {
        let program = &self.before.program;
        let mut taken = 0;
        let mut open = 0;
        for ((slot, arg), param) in
            self.signature.slots.iter().zip(args).zip(&self.before.kernel().params)
        {
            if let Slot::Lds = slot {
                // The most padding that the runtime puts ahead of it.
                taken += param.attributes.align().unwrap_or(128) - 1;
                match arg {
                    Some(Arg::Lds(bytes)) => taken += u64::from(*bytes),
                    _ => open += 1,
                }
            }
        }
        let has_arrays =
            !program.lds().dynamic_variables.is_empty() && self.given.dynamic_lds.is_none();
        taken += program.lds().static_size + u64::from(self.given.dynamic_lds.unwrap_or(0));
        let most = program.target().processor.lds_per_group.saturating_sub(taken)
            / (open + u64::from(has_arrays)).max(1);
        let each = match recipe.lds {
            Lds::Modest => {
                (16 * volume(recipe.shape.workgroup).min(1024) + 1024).min(most / 32 * 16)
            }
            Lds::Ample => most / 32 * 16,
            Lds::Most => most,
        } as u32;
        (each, if has_arrays { each } else { 0 })
    }
}
