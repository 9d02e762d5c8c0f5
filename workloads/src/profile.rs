//! What kinds of code a kernel may hold. To add a profile, add a row to `PROFILES`.

use std::fmt;
use std::str::FromStr;

use crate::dice::Dice;

bitflags::bitflags! {
    /// Constructs that are switched on or off for a whole kernel. A kernel with few of them
    /// reaches transformations that one use of another would block.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Traits: u64 {
        const PRIVATE = 1 << 0;
        const LDS = 1 << 1;
        const DYNAMIC_LDS = 1 << 2;
        /// Global memory that is both read and written.
        const GLOBAL = 1 << 3;
        /// The same behind buffer fat pointers.
        const BUFFER = 1 << 4;
        /// Read-only memory that all work-items share.
        const TABLES = 1 << 5;
        /// Nested arrays and padded structures.
        const AGGREGATES = 1 << 6;
        /// Accesses at other types and offsets than memory was declared with.
        const PUNNING = 1 << 7;
        const MEMORY_INTRINSICS = 1 << 8;
        /// Selects, phis and comparisons of pointers.
        const POINTER_CHOICE = 1 << 9;
        /// Negative, narrow and over-wide indices.
        const ODD_INDICES = 1 << 10;
        const FLAT = 1 << 11;
        const CALLS = 1 << 12;
        const INDIRECT_CALLS = 1 << 13;
        /// Arguments of many types and attributes.
        const SIGNATURE = 1 << 14;
        /// Ids, hidden arguments and the dispatch packet.
        const IMPLICIT = 1 << 15;
        /// True `"amdgpu-no-*"` attributes.
        const DENIALS = 1 << 16;
        const ATOMICS = 1 << 17;
        const BARRIERS = 1 << 18;
        const CROSS_LANE = 1 << 19;
        const BRANCHES = 1 << 20;
        const LOOPS = 1 << 21;
        const IRREDUCIBLE = 1 << 22;
        const EARLY_EXITS = 1 << 23;
        const DIVISION = 1 << 24;
        const FLOATS = 1 << 25;
        const FAST_MATH = 1 << 26;
        /// OpenCL's maths functions.
        const LIBRARY = 1 << 27;
        const VECTORS = 1 << 28;
        /// The attribute and module flag that `amdgpu-sw-lower-lds` waits for.
        const SANITIZER = 1 << 29;
        /// A second kernel with the same callees and variables.
        const SIBLING = 1 << 30;
        /// Helpers with true attributes and metadata, and messages that fences order.
        const CLAIMS = 1 << 31;
        /// Expression trees of masks, shifts and logic.
        const BITS = 1 << 32;
        /// Trees of bytes and narrow products.
        const BYTES = 1 << 33;
        /// Trees of sums, carries and comparisons.
        const CARRIES = 1 << 34;
        /// Trees of 16-bit values and short vectors.
        const PACKED = 1 << 35;
        /// Trees of floats, and denormal modes.
        const MODIFIERS = 1 << 36;
        /// Constant offsets that barely fit an instruction, or barely do not.
        const ADDRESSES = 1 << 37;
        /// Whole-wave mode, moves between lanes and loads into LDS.
        const WAVES = 1 << 38;
        /// Arguments and objects on the stack.
        const STACK = 1 << 39;
        /// Phis of conditions and of narrow values.
        const MASKS = 1 << 40;
        /// Many live values, few registers, and matrix instructions.
        const REGISTERS = 1 << 41;
    }
}

macro_rules! traits {
    ($($name:ident)*) => { Traits::empty()$(.union(Traits::$name))* };
}

#[derive(Debug, PartialEq, Eq)]
struct Row {
    name: &'static str,
    description: &'static str,
    /// The built-in passes that have most to do on it.
    passes: &'static [&'static str],
    always: Traits,
    /// On in half of the kernels.
    often: Traits,
    /// Its weight among the profiles for the backend; 0 if it is none of them.
    share: u64,
}

/// The traits that any kernel may get. Claims are not among them: they need callees, which keep
/// the built-in passes from much of their work.
const STRAY: Traits = Traits::from_bits_truncate(Traits::CLAIMS.bits() - 1);

/// The traits that are about instruction selection and what follows it.
pub(crate) const BACKEND: Traits =
    traits!(BITS BYTES CARRIES PACKED MODIFIERS ADDRESSES WAVES STACK MASKS REGISTERS);

/// The ways to vary an access to memory.
const ACCESSES: Traits =
    traits!(AGGREGATES PUNNING MEMORY_INTRINSICS POINTER_CHOICE ODD_INDICES VECTORS);

/// `mixed` stands for the rows between it and `backend`, and `backend` for all the others.
static PROFILES: &[Row] = &[
    Row {
        name: "mixed",
        description: "one of the profiles from private to claims, chosen for each kernel",
        passes: &[],
        always: traits!(),
        often: traits!(),
        share: 0,
    },
    Row {
        name: "private",
        description: "private arrays: nested, padded, punned, oddly indexed, copied and selected",
        passes: &["promote-alloca"],
        always: traits!(PRIVATE),
        often: ACCESSES.union(traits!(BRANCHES DENIALS)),
        share: 0,
    },
    Row {
        name: "lds",
        description: "static and dynamic LDS in kernels and callees, with barriers",
        passes: &["lower-module-lds", "sw-lower-lds"],
        always: traits!(LDS),
        often: ACCESSES.union(traits!(DYNAMIC_LDS CALLS FLAT BARRIERS SANITIZER SIBLING DENIALS)),
        share: 0,
    },
    Row {
        name: "flat",
        description: "flat pointers to every space, through calls and back",
        passes: &[],
        always: traits!(FLAT POINTER_CHOICE),
        often: traits!(PRIVATE LDS GLOBAL CALLS INDIRECT_CALLS MEMORY_INTRINSICS BRANCHES ATOMICS),
        share: 0,
    },
    Row {
        name: "global",
        description: "global and constant memory, with adjacent accesses and wrapping indices",
        passes: &[],
        always: traits!(TABLES),
        often: ACCESSES.union(traits!(GLOBAL BRANCHES LOOPS)),
        share: 0,
    },
    Row {
        name: "buffers",
        description: "loads, stores and atomics through buffer fat pointers",
        passes: &[],
        always: traits!(BUFFER),
        often: ACCESSES.union(traits!(ATOMICS BRANCHES)),
        share: 0,
    },
    Row {
        name: "signature",
        description: "kernel arguments of every size and attribute, and hidden arguments",
        passes: &["lower-kernel-arguments", "preload-kernel-arguments"],
        always: traits!(SIGNATURE),
        often: traits!(IMPLICIT DENIALS VECTORS AGGREGATES FLOATS),
        share: 0,
    },
    Row {
        name: "implicit",
        description: "ids and implicit pointers in kernels and callees, and their attributes",
        passes: &["attributor", "strengthen-preloads"],
        always: traits!(IMPLICIT),
        often: traits!(CALLS INDIRECT_CALLS DENIALS FLAT PRIVATE CROSS_LANE),
        share: 0,
    },
    Row {
        name: "atomics",
        description: "atomics, barriers and messages between waves",
        passes: &[],
        always: traits!(ATOMICS BARRIERS),
        often: traits!(LDS GLOBAL BRANCHES LOOPS FLOATS CALLS),
        share: 0,
    },
    Row {
        name: "cross-lane",
        description: "cross-lane operations and nearly uniform values under divergence",
        passes: &["annotate-uniform"],
        always: traits!(CROSS_LANE TABLES),
        often: traits!(BRANCHES LOOPS IMPLICIT GLOBAL BARRIERS ATOMICS),
        share: 0,
    },
    Row {
        name: "control-flow",
        description: "arbitrary control flow, irreducible too",
        passes: &[],
        always: traits!(BRANCHES),
        often: traits!(LOOPS IRREDUCIBLE EARLY_EXITS VECTORS),
        share: 0,
    },
    Row {
        name: "division",
        description: "narrow and wide division, remainder and multiplication",
        passes: &[],
        always: traits!(DIVISION),
        often: traits!(VECTORS),
        share: 0,
    },
    Row {
        name: "floats",
        description: "exact and approximate floating point, and OpenCL's maths functions",
        passes: &[],
        always: traits!(FLOATS),
        often: traits!(FAST_MATH LIBRARY VECTORS),
        share: 0,
    },
    Row {
        name: "claims",
        description: "helpers with true attributes, alias metadata and float modes",
        passes: &[],
        always: traits!(CLAIMS),
        often: traits!(CALLS PRIVATE LDS FLAT BARRIERS BRANCHES LOOPS),
        share: 0,
    },
    Row {
        name: "backend",
        description: "for llc: mostly one of the profiles below, else one of those above",
        passes: &[],
        always: traits!(),
        often: traits!(),
        share: 0,
    },
    Row {
        name: "bits",
        description: "known bits, masks, shifts, bit fields and three-input logic",
        passes: &[],
        always: traits!(BITS),
        often: traits!(),
        share: 8,
    },
    Row {
        name: "bytes",
        description: "bytes and 24-bit values: permutations, products and dot products",
        passes: &[],
        always: traits!(BYTES),
        often: traits!(),
        share: 7,
    },
    Row {
        name: "carries",
        description: "carries, overflow, saturation and extended comparisons, up to 128 bits",
        passes: &[],
        always: traits!(CARRIES),
        often: traits!(),
        share: 6,
    },
    Row {
        name: "packed",
        description: "16-bit values, halves of words and short vectors",
        passes: &[],
        always: traits!(PACKED),
        often: traits!(),
        share: 7,
    },
    Row {
        name: "modifiers",
        description: "float negation, clamps, minima, conversions and denormal modes",
        passes: &[],
        always: traits!(MODIFIERS),
        often: traits!(),
        share: 7,
    },
    Row {
        name: "addresses",
        description: "offsets at the limits of each addressing mode",
        passes: &[],
        always: traits!(ADDRESSES),
        often: traits!(),
        share: 3,
    },
    Row {
        name: "waves",
        description: "whole-wave mode, DPP, permlane and loads into LDS",
        passes: &[],
        always: traits!(WAVES),
        often: traits!(CROSS_LANE BRANCHES LOOPS BITS),
        share: 3,
    },
    Row {
        name: "stack",
        description: "calls with many, inreg and byval arguments, tail calls and dynamic stacks",
        passes: &[],
        always: traits!(STACK),
        often: traits!(BRANCHES),
        share: 2,
    },
    Row {
        name: "masks",
        description: "conditions and narrow values that live across branches and loops",
        passes: &[],
        always: traits!(MASKS),
        often: traits!(BRANCHES LOOPS CARRIES),
        share: 3,
    },
    Row {
        name: "registers",
        description: "register pressure, spills and matrix instructions",
        passes: &[],
        always: traits!(REGISTERS),
        often: traits!(BRANCHES WAVES),
        share: 1,
    },
];

/// A family of kernels. It prints and parses as its name; the default is `mixed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile(&'static Row);

impl Profile {
    /// Every profile.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        PROFILES.iter().map(Self)
    }

    /// The profile that gives the built-in pass of this name most to do; `mixed` for other names.
    pub fn for_pass(name: &str) -> Self {
        Self::all().find(|profile| profile.0.passes.contains(&name)).unwrap_or_default()
    }

    /// The name.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What its kernels hold, as a phrase.
    pub fn description(self) -> &'static str {
        self.0.description
    }

    /// Whether its kernels are made for a check of their machine code.
    pub(crate) fn is_for_backend(self) -> bool {
        self.0.share > 0 || self.name() == "backend"
    }

    /// The traits of one kernel, and those of them that it is about.
    pub(crate) fn draw(self, dice: &mut Dice<'_>) -> (Traits, Traits) {
        let row = self.row(dice);
        let (possible, rare) = match row.share {
            0 => (STRAY, 20),
            // A stray construct would often cost more than all the rest of the kernel.
            _ => ((STRAY | BACKEND) - traits!(SIBLING LIBRARY INDIRECT_CALLS REGISTERS), 80),
        };
        let odds = |one: Traits| if row.often.contains(one) { 2 } else { rare };
        let drawn: Traits = possible.iter().filter(|&one| dice.one_in(odds(one))).collect();
        (row.always | drawn, row.always)
    }

    /// Its own row, or one of those that it stands for.
    fn row(self, dice: &mut Dice<'_>) -> &'static Row {
        if !self.0.always.is_empty() {
            return self.0;
        }
        let row = if self.is_for_backend() && !dice.one_in(4) {
            dice.among(PROFILES.iter().flat_map(|row| (0..row.share).map(move |_| row)))
        } else {
            dice.among(PROFILES.iter().filter(|row| row.share == 0 && !row.always.is_empty()))
        };
        row.expect("a profile of each sort")
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self(&PROFILES[0])
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Profile`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no profile `{0}`; {hint}", hint = hint(.0))]
pub struct UnknownProfile(String);

fn hint(name: &str) -> String {
    let names: Vec<_> = Profile::all().map(Profile::name).collect();
    match names.iter().find(|known| strsim::jaro(known, &name.to_lowercase()) > 0.85) {
        Some(known) => format!("did you mean `{known}`?"),
        None => format!("the profiles are {}", names.join(", ")),
    }
}

impl FromStr for Profile {
    type Err = UnknownProfile;

    fn from_str(name: &str) -> Result<Self, UnknownProfile> {
        let found = Self::all().find(|profile| profile.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownProfile(name.to_owned()))
    }
}
