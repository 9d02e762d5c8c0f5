//! What kinds of code a kernel may hold. To add a profile, add a row to `PROFILES`.

use std::fmt;
use std::str::FromStr;

use crate::dice::Dice;

bitflags::bitflags! {
    /// Constructs that are switched on or off for a whole kernel. A kernel with few of them
    /// reaches transformations that one use of another would block.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Traits: u32 {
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
}

/// The ways to vary an access to memory.
const ACCESSES: Traits =
    traits!(AGGREGATES PUNNING MEMORY_INTRINSICS POINTER_CHOICE ODD_INDICES VECTORS);

/// The first row stands for all the others.
static PROFILES: &[Row] = &[
    Row {
        name: "mixed",
        description: "one of the other profiles, chosen for each kernel",
        passes: &[],
        always: traits!(),
        often: traits!(),
    },
    Row {
        name: "private",
        description: "private arrays: nested, padded, punned, oddly indexed, copied and selected",
        passes: &["promote-alloca"],
        always: traits!(PRIVATE),
        often: ACCESSES.union(traits!(BRANCHES DENIALS)),
    },
    Row {
        name: "lds",
        description: "static and dynamic LDS in kernels and callees, with barriers",
        passes: &["lower-module-lds", "sw-lower-lds"],
        always: traits!(LDS),
        often: ACCESSES.union(traits!(DYNAMIC_LDS CALLS FLAT BARRIERS SANITIZER SIBLING DENIALS)),
    },
    Row {
        name: "flat",
        description: "flat pointers to every space, through calls and back",
        passes: &[],
        always: traits!(FLAT POINTER_CHOICE),
        often: traits!(PRIVATE LDS GLOBAL CALLS INDIRECT_CALLS MEMORY_INTRINSICS BRANCHES ATOMICS),
    },
    Row {
        name: "global",
        description: "global and constant memory, with adjacent accesses and wrapping indices",
        passes: &[],
        always: traits!(TABLES),
        often: ACCESSES.union(traits!(GLOBAL BRANCHES LOOPS)),
    },
    Row {
        name: "buffers",
        description: "loads, stores and atomics through buffer fat pointers",
        passes: &[],
        always: traits!(BUFFER),
        often: ACCESSES.union(traits!(ATOMICS BRANCHES)),
    },
    Row {
        name: "signature",
        description: "kernel arguments of every size and attribute, and hidden arguments",
        passes: &["lower-kernel-arguments", "preload-kernel-arguments"],
        always: traits!(SIGNATURE),
        often: traits!(IMPLICIT DENIALS VECTORS AGGREGATES FLOATS),
    },
    Row {
        name: "implicit",
        description: "ids and implicit pointers in kernels and callees, and their attributes",
        passes: &["attributor", "strengthen-preloads"],
        always: traits!(IMPLICIT),
        often: traits!(CALLS INDIRECT_CALLS DENIALS FLAT PRIVATE CROSS_LANE),
    },
    Row {
        name: "atomics",
        description: "atomics, barriers and messages between waves",
        passes: &[],
        always: traits!(ATOMICS BARRIERS),
        often: traits!(LDS GLOBAL BRANCHES LOOPS FLOATS CALLS),
    },
    Row {
        name: "cross-lane",
        description: "cross-lane operations and nearly uniform values under divergence",
        passes: &["annotate-uniform"],
        always: traits!(CROSS_LANE TABLES),
        often: traits!(BRANCHES LOOPS IMPLICIT GLOBAL BARRIERS ATOMICS),
    },
    Row {
        name: "control-flow",
        description: "arbitrary control flow, irreducible too",
        passes: &[],
        always: traits!(BRANCHES),
        often: traits!(LOOPS IRREDUCIBLE EARLY_EXITS VECTORS),
    },
    Row {
        name: "division",
        description: "narrow and wide division, remainder and multiplication",
        passes: &[],
        always: traits!(DIVISION),
        often: traits!(VECTORS),
    },
    Row {
        name: "floats",
        description: "exact and approximate floating point, and OpenCL's maths functions",
        passes: &[],
        always: traits!(FLOATS),
        often: traits!(FAST_MATH LIBRARY VECTORS),
    },
    Row {
        name: "claims",
        description: "helpers with true attributes, alias metadata and float modes",
        passes: &[],
        always: traits!(CLAIMS),
        often: traits!(CALLS PRIVATE LDS FLAT BARRIERS BRANCHES LOOPS),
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

    /// The traits of one kernel, and those of them that it is about.
    pub(crate) fn draw(self, dice: &mut Dice<'_>) -> (Traits, Traits) {
        let row = if self == Self::default() {
            &PROFILES[dice.between(1, PROFILES.len() as u64 - 1) as usize]
        } else {
            self.0
        };
        let odds = |one: Traits| if row.often.contains(one) { 2 } else { 20 };
        // Claims need callees, which keep the built-in passes from much of their work.
        let drawn: Traits =
            (Traits::all() - Traits::CLAIMS).iter().filter(|&one| dice.one_in(odds(one))).collect();
        (row.always | drawn, row.always)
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
