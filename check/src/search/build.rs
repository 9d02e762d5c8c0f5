//! Turns a recipe into a launch. `before` runs once, and its buffers appear as it touches them.

use std::ops::Range;

use amdsim_ir::{AddrSpace, FloatKind};
use amdsim_sim::{
    Arg, Contents, Inputs, Launch, LaunchError, Options, Outcome, PartialLaunch, Pointer, Schedule,
    Supplied, Wanted,
};

use super::hints::{Hints, Role};
use super::recipe::{Aim, Lds, Recipe};
use super::shape::volume;
use super::signature::{Layout, NESTED, Signature, Slot};
use super::values::{Draw, Palette};
use crate::side::Side;

/// How many pointers in one buffer get buffers of their own. The rest get slices of the last.
const CHILDREN: u64 = 4;
/// The bytes of such a slice.
const SLICE: u64 = 512;
/// Pointers this many buffers deep are null, so that lists and trees end.
const DEPTH: u32 = 4;
/// The upper half of a raw buffer resource: 4,096 bytes in range, and a 32-bit format.
const RESOURCE: u64 = 0x3102_7000 << 32 | 4096;

/// What the launches of one function are made from.
pub(super) struct Factory<'a> {
    pub(super) before: &'a Side<'a>,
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
}

impl<'a> Factory<'a> {
    pub(super) fn new(sides: [&'a Side<'a>; 2], given: &'a PartialLaunch) -> Self {
        let hints = Hints::new(sides);
        Self { before: sides[0], given, signature: Signature::new(sides, &hints), hints }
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
        Ok(Explored { launch, outcome, values: filler.values })
    }

    /// The launch, if no buffer of it is open, so that there is nothing to explore.
    pub(super) fn closed(&self, recipe: &Recipe) -> Option<Launch> {
        let mut filler = self.is_given().then(|| self.filler(recipe))?;
        Some(self.outline(recipe, &mut filler)).filter(|_| filler.buffers.is_empty())
    }

    fn filler<'f>(&'f self, recipe: &'f Recipe) -> Filler<'f> {
        let sizes = [recipe.shape.grid, recipe.shape.workgroup]
            .map(|sizes| volume(sizes).min(1 << 32) as i64);
        let palette = Palette { hints: &self.hints, sizes, avoids_zero: recipe.avoids_zero };
        Filler { recipe, palette, first: self.given.buffers.len(), buffers: Vec::new(), values: 0 }
    }

    /// The launch, with its open buffers still empty.
    fn outline(&self, recipe: &Recipe, filler: &mut Filler<'_>) -> Launch {
        let (given, slots) = (self.given, &self.signature.slots);
        let mut launch = Launch::new(recipe.shape.grid, recipe.shape.workgroup);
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
        for (name, layout) in self.signature.variables.iter().filter(|_| !self.is_complete()) {
            let is_declared =
                self.before.global(name).is_some_and(|global| global.initializer.is_none());
            let is_open = is_declared || recipe.sets_variables && !self.is_given();
            if is_open && given.variables.iter().all(|known| known.0 != *name) {
                launch.variables.push((name.clone(), filler.fill(layout, None, None)));
            }
        }
        launch.buffers.clone_from(&given.buffers);
        launch.buffers.resize(filler.first + filler.buffers.len(), Contents::default());
        for (index, _) in self.signature.buffers().filter(|(_, promises)| promises.is_sized) {
            if let (None, Arg::Pointer(pointer)) = (fixed(index), &launch.args[index]) {
                launch.buffers[pointer.buffer] = filler.fill_resource(pointer.buffer);
            }
        }
        launch
    }

    /// The bytes for each open LDS argument, and for the unsized arrays.
    fn share_lds(&self, recipe: &Recipe, args: &[Option<Arg>]) -> (u32, u32) {
        let (program, mut taken, mut open) = (&self.before.program, 0, 0);
        for ((slot, arg), param) in
            self.signature.slots.iter().zip(args).zip(&self.before.kernel().params)
        {
            if let Slot::Lds = slot {
                // The most padding that the runtime puts ahead of it.
                taken += param.attributes.align().unwrap_or(16) - 1;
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

/// One open buffer.
struct Open {
    source: usize,
    /// The argument that points at it.
    argument: Option<usize>,
    depth: u32,
    /// How many pointers were found in it, and where the last one with a buffer of its own led.
    children: (u64, usize),
}

/// Gives the values of one launch.
struct Filler<'a> {
    recipe: &'a Recipe,
    palette: Palette<'a>,
    /// The index of the first open buffer.
    first: usize,
    buffers: Vec<Open>,
    values: u64,
}

impl Filler<'_> {
    fn open(&mut self, source: usize, argument: Option<usize>, depth: u32) -> Pointer {
        self.buffers.push(Open { source, argument, depth, children: (0, 0) });
        Pointer { buffer: self.first + self.buffers.len() - 1, offset: 0 }
    }

    fn number(
        &mut self,
        source: usize,
        argument: Option<usize>,
        offset: i64,
        wanted: Wanted,
    ) -> u64 {
        self.values += 1;
        let mut draw = Draw::new(&self.palette, self.recipe.sources[source], argument, offset);
        match wanted {
            Wanted::Int(bits) => draw.int(bits),
            Wanted::Float(format) => draw.float(format),
            // An LDS or private address.
            Wanted::Pointer(_) => draw.int(32).wrapping_mul(16) & u64::from(u32::MAX),
        }
    }

    fn fill(
        &mut self,
        layout: &Layout,
        argument: Option<usize>,
        range: Option<&Range<u64>>,
    ) -> Contents {
        let mut contents = Contents::from(vec![0; layout.size]);
        for leaf in &layout.leaves {
            let (bits, start) = match leaf.wanted {
                Wanted::Pointer(space) if is_wide(space) && leaf.offset + 8 <= layout.size => {
                    let to = self.open(leaf.source, None, 1);
                    contents.pointers.push((leaf.offset as u64, to));
                    (if space.0 >= AddrSpace::BUFFER_FAT.0 { RESOURCE } else { 0 }, leaf.offset + 8)
                }
                wanted => {
                    let bits = self.number(leaf.source, argument, leaf.offset as i64, wanted);
                    (confine(bits, wanted, range), leaf.offset)
                }
            };
            let used = (64 - bits.leading_zeros()).div_ceil(8) as usize;
            let room = contents.bytes.iter_mut().skip(start);
            room.zip(&bits.to_le_bytes()[..used]).for_each(|(byte, new)| *byte = *new);
        }
        contents
    }

    /// Words for the open buffer behind a resource: mostly enough for every work-item, and
    /// sometimes so few that accesses fall out of range.
    fn fill_resource(&mut self, buffer: usize) -> Contents {
        let Open { source, argument, .. } = self.buffers[buffer - self.first];
        let salt = self.recipe.sources[source].salt;
        let items = self.palette.sizes[0].min(1 << 12);
        let words = if salt.is_multiple_of(8) { items } else { 8 * items + 64 };
        let is_float = self.palette.hints.has_floats && salt >> 63 == 1;
        let wanted = if is_float { Wanted::Float(FloatKind::Float) } else { Wanted::Int(32) };
        let word =
            |index: i64| (self.number(source, argument, 4 * index, wanted) as u32).to_le_bytes();
        Contents::from((0..words).flat_map(word).collect::<Vec<_>>())
    }

    /// A pointer that is found in an open buffer.
    fn child(&mut self, parent: usize, offset: i64) -> Supplied {
        let Open { source, depth, children: (count, last), .. } = self.buffers[parent];
        if depth >= DEPTH
            || Draw::new(&self.palette, self.recipe.sources[source], None, offset).is_null()
        {
            return Supplied::Bits(0);
        }
        if count >= CHILDREN {
            self.buffers[parent].children.0 += 1;
            return Supplied::Pointer(Pointer {
                buffer: last,
                offset: (count + 1 - CHILDREN) % 4096 * SLICE,
            });
        }
        let new = self.open(self.buffers.len() % NESTED, None, depth + 1);
        self.buffers[parent].children = (count + 1, new.buffer);
        Supplied::NewBuffer
    }
}

impl Inputs for Filler<'_> {
    fn supply(
        &mut self,
        buffer: usize,
        offset: i64,
        wanted: Wanted,
        range: Option<Range<u64>>,
    ) -> Supplied {
        let index = buffer - self.first;
        let Some(&Open { source, argument, .. }) = self.buffers.get(index) else {
            return Supplied::Bits(0);
        };
        let holds_addresses = || {
            argument.and_then(|argument| self.palette.hints.role(argument)) == Some(Role::Address)
        };
        match wanted {
            Wanted::Pointer(AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT) => {
                self.child(index, offset)
            }
            Wanted::Int(64) if holds_addresses() => self.child(index, offset),
            _ => Supplied::Bits(confine(
                self.number(source, argument, offset, wanted),
                wanted,
                range.as_ref(),
            )),
        }
    }
}

/// Whether a pointer of this space starts with a 64-bit address.
fn is_wide(space: AddrSpace) -> bool {
    !matches!(
        space,
        AddrSpace::LOCAL | AddrSpace::PRIVATE | AddrSpace::REGION | AddrSpace::CONSTANT_32BIT
    )
}

/// `bits`, or another integer if it is outside `range`, which may wrap.
fn confine(bits: u64, wanted: Wanted, range: Option<&Range<u64>>) -> u64 {
    let (Wanted::Int(width), Some(range)) = (wanted, range) else { return bits };
    let mask = u64::MAX >> (64 - width);
    let (len, into) =
        (range.end.wrapping_sub(range.start) & mask, bits.wrapping_sub(range.start) & mask);
    into.checked_rem(len).map_or(bits, |into| range.start.wrapping_add(into) & mask)
}
