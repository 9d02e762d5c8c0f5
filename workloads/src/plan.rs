//! What is decided once for a kernel and shared with its callees.

use amdsim_gcn::{Features, Generation, Processor, Target};

use crate::Generator;
use crate::dice::Dice;
use crate::profile::{BACKEND, Traits};

/// One processor of each family, with the first version of LLVM that has it.
const PROCESSORS: [(&str, u32); 8] = [
    ("gfx942", 17),
    ("gfx90a", 13),
    ("gfx942", 17),
    ("gfx900", 5),
    ("gfx950", 20),
    ("gfx1030", 11),
    ("gfx1100", 15),
    ("gfx1201", 18),
];

/// Small groups run faster, and suffice where no bug needs rare values or whole waves.
const SMALL_SHAPES: [[u32; 3]; 5] = [[8, 1, 1], [8, 1, 1], [12, 1, 1], [4, 2, 1], [2, 3, 2]];
const NEED_MANY_LANES: Traits = Traits::DIVISION
    .union(Traits::FLOATS)
    .union(Traits::CROSS_LANE)
    .union(Traits::TABLES)
    .union(BACKEND.difference(Traits::ADDRESSES).difference(Traits::STACK));

const SHAPES: [[u32; 3]; 10] = [
    [64, 1, 1],
    [64, 1, 1],
    [64, 1, 1],
    [64, 1, 1],
    [32, 1, 1],
    [128, 1, 1],
    [96, 1, 1],
    [16, 4, 1],
    [4, 3, 2],
    [64, 2, 1],
];

/// The launches that a kernel allows.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// The only shape of a group, if there is just one.
    pub fixed: Option<[u32; 3]>,
    /// The most work-items in a group.
    pub items: u32,
    /// The most groups, all along x.
    pub groups: u32,
    /// Whether no group is partial.
    pub whole: bool,
}

/// The bytes of a buffer that are handed out so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent(u64);

impl Extent {
    /// The offset of `size` new bytes.
    pub fn take(&mut self, size: u64, align: u64) -> u64 {
        let offset = self.0.next_multiple_of(align);
        self.0 = offset + size;
        offset
    }

    pub fn size(self) -> u64 {
        self.0
    }
}

pub(crate) struct Plan {
    pub name: String,
    pub target: Target,
    pub traits: Traits,
    /// The traits that the profile is about.
    pub focus: Traits,
    pub shape: Shape,
    /// The major version of LLVM that must read the kernel.
    pub llvm: u32,
    /// Whether its machine code is to be checked.
    pub is_for_machine_code: bool,
    /// Whether its profile is one of those for the backend.
    pub is_for_backend: bool,
    /// The string attributes that the kernel and all its callees have.
    pub modes: Vec<(&'static str, String)>,
    /// How many more statements may be written.
    pub budget: u64,
    /// A work-item's row of `%in`.
    pub input_row: Extent,
    /// A work-item's row of `%out`.
    pub output_row: Extent,
    /// The buffer through which work-items may talk.
    pub shared: Extent,
    /// The static LDS of regions.
    pub lds: Extent,
    symbols: u32,
}

impl Plan {
    pub fn new(generator: &Generator, name: String, dice: &mut Dice<'_>) -> Self {
        let llvm = generator.llvm.unwrap_or(u32::MAX);
        let (mut traits, focus) = generator.profile.draw(dice);
        let known = PROCESSORS.iter().filter(|(_, since)| *since <= llvm);
        let drawn = dice.among(known).map_or("gfx900", |(name, _)| name);
        let drawn = || Processor::named(drawn).expect("a listed processor");
        let mut target = Target::new(generator.processor.unwrap_or_else(drawn));
        let is_for_backend = generator.profile.is_for_backend();
        let is_for_machine_code = generator.is_for_machine_code || is_for_backend;
        let mut modes = Vec::new();
        if is_for_backend {
            modes.extend(draw_features(&mut target, llvm, dice));
            modes.extend(draw_denormal_mode(focus, dice));
            // Output modifiers need IEEE mode to be off, and gfx12 has no such mode.
            let has_ieee_mode = target.processor.generation < Generation::Gfx12;
            if focus.contains(Traits::MODIFIERS) && has_ieee_mode && dice.one_in(6) {
                modes.push(("amdgpu-ieee", "false".to_owned()));
            }
        }
        if !target.has(Features::FLAT) {
            traits -= Traits::FLAT;
        }
        if is_for_machine_code {
            traits -= Traits::SANITIZER;
        }
        if llvm < 22 && traits.contains(Traits::BUFFER) {
            traits = (traits - Traits::BUFFER) | Traits::GLOBAL;
        }
        // Every work-item must come to every barrier.
        if traits.contains(Traits::BARRIERS) {
            traits -= Traits::EARLY_EXITS;
        }

        let needs_full_waves = focus.intersects(Traits::WAVES | Traits::REGISTERS);
        let size = if needs_full_waves {
            [target.wave_size * dice.pick(&[1, 1, 1, 2]), 1, 1]
        } else if traits.contains(Traits::BARRIERS) && dice.one_in(2) {
            [target.wave_size + dice.pick(&[8, target.wave_size]), 1, 1]
        } else if focus.intersects(NEED_MANY_LANES) || dice.one_in(6) {
            dice.pick(&SHAPES)
        } else {
            dice.pick(&SMALL_SHAPES)
        };
        let shape = Shape {
            fixed: (needs_full_waves || !dice.one_in(5)).then_some(size),
            items: size.iter().product(),
            groups: dice.pick(&[1, 1, 1, 2]),
            whole: needs_full_waves || !dice.one_in(6),
        };
        let most_statements = match focus {
            _ if focus.intersects(Traits::STACK | Traits::REGISTERS | Traits::MASKS) => 3,
            _ if focus.intersects(BACKEND) => 5,
            _ => 8,
        };
        let budget = dice.between(2, most_statements);
        let empty = Extent::default();
        let [input_row, output_row, shared, lds] = [empty; 4];
        Self {
            name,
            target,
            traits,
            focus,
            shape,
            llvm,
            is_for_machine_code,
            is_for_backend,
            modes,
            budget,
            input_row,
            output_row,
            shared,
            lds,
            symbols: 0,
        }
    }

    /// A name for a function or variable that no other in any module has.
    pub fn symbol(&mut self, stem: &str) -> String {
        self.symbols += 1;
        format!("{}.{stem}{}", self.name, self.symbols)
    }

    /// Whether every wave has all its lanes.
    pub fn full_waves(&self) -> bool {
        let Shape { fixed, items, whole, .. } = self.shape;
        fixed.is_some() && whole && items.is_multiple_of(self.target.wave_size)
    }
}

/// The `"target-features"` of a kernel, if it has any. `target` gets their wave size.
fn draw_features(
    target: &mut Target,
    llvm: u32,
    dice: &mut Dice<'_>,
) -> Option<(&'static str, String)> {
    let mut features = Vec::new();
    if target.wave_size == 32 && target.has(Features::WAVE64) && dice.one_in(4) {
        target.wave_size = 64;
        features.push("+wavefrontsize64");
    }
    if target.processor.generation >= Generation::Gfx11 && llvm >= 21 && dice.one_in(2) {
        features.push(dice.pick(&["+real-true16", "-real-true16"]));
    }
    (!features.is_empty()).then(|| ("target-features", features.join(",")))
}

/// An attribute that flushes denormals, for some of the kernels that are about floats.
fn draw_denormal_mode(focus: Traits, dice: &mut Dice<'_>) -> Option<(&'static str, String)> {
    if !focus.contains(Traits::MODIFIERS) || !dice.one_in(3) {
        return None;
    }
    let key = dice.pick(&["denormal-fp-math-f32", "denormal-fp-math"]);
    Some((key, "preserve-sign,preserve-sign".to_owned()))
}
