//! What a check is asked to do.

use std::borrow::Cow;
use std::collections::HashMap;

use amdsim_gcn::TargetOptions;
use amdsim_sim::PartialLaunch;

use crate::FindingKind;

/// How long the search for launches goes on, per function. Neither limit depends on the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// How many launches to try. Up to four times as many are tried while the evidence is thin.
    /// From 32 on, the search also fits launches to the kernel, and those come on top.
    pub launches: u32,
    /// The [`work`](amdsim_sim::Outcome::work) after which a short search ends. A search of 32
    /// launches or more takes several times as much, and more the thinner its evidence is.
    pub steps: u64,
}

impl Budget {
    /// Whether it pays for more than a first look.
    pub(crate) fn is_thorough(self) -> bool {
        self.launches >= 32
    }

    /// The default budget times `effort`, and at least one launch.
    pub fn scaled(effort: f64) -> Self {
        let Self { launches, steps } = Self::default();
        let launches = ((f64::from(launches) * effort) as u32).max(1);
        Self { launches, steps: (steps as f64 * effort) as u64 }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self { launches: 384, steps: 2_000_000 }
    }
}

/// What [`check`](crate::check) is asked to do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The processor and triple, where a module does not state them.
    pub target: TargetOptions,
    /// Check only the functions of these names, even internal ones. Empty means all.
    pub functions: Vec<String>,
    /// What is fixed about the launch; the rest is searched. For a function that is not a kernel
    /// it describes the kernel of [`entry_point`](crate::entry_point).
    pub launch: PartialLaunch,
    /// Seeds the search.
    pub seed: u64,
    /// Findings of these kinds become warnings.
    pub allow: Vec<FindingKind>,
    /// Take any access through a literal `undef`, `poison` or `null` as a sink or source, and a
    /// branch on a literal `undef` as a seeded choice.
    pub lenient: bool,
    /// Put dynamic LDS at address 0, on top of static LDS, as LLVM 10 did.
    pub overlap_dynamic_lds: bool,
    /// When to stop searching.
    pub budget: Budget,
    /// Try every value of the inputs if they have at most 32 bits. Up to 16, that is done anyway.
    pub exhaustive: bool,
    /// Run a function even if nothing that it reaches has changed.
    pub always_run: bool,
    /// Fill in [`FunctionResult::traffic`](crate::FunctionResult::traffic).
    pub counters: bool,
    /// Report a witness as it was found, without shrinking it.
    pub keep_witness: bool,
    /// Leave out each [`Footprint`](crate::Footprint), which saves estimating registers.
    pub skip_footprints: bool,
    /// The compiler of the machine code was told to fuse products and sums, as by llc's
    /// `-fp-contract=fast`. All of `before` then counts as having the flag `contract`.
    pub fuses_floats: bool,
    /// The question is only about `launch`, which has no gaps. Code that it does not reach then
    /// needs no evidence.
    #[doc(hidden)]
    pub is_about_one_launch: bool,
    /// What takes the place of `launch` for the functions of these names.
    #[doc(hidden)]
    pub launches: HashMap<String, PartialLaunch>,
}

/// The options of each function of a check. They have no lists of functions, so a copy is cheap.
pub(crate) struct PerFunction<'a> {
    shared: CheckOptions,
    launches: &'a HashMap<String, PartialLaunch>,
}

impl<'a> PerFunction<'a> {
    pub(crate) fn new(options: &'a CheckOptions) -> Self {
        let shared =
            CheckOptions { functions: Vec::new(), launches: HashMap::new(), ..options.clone() };
        Self { shared, launches: &options.launches }
    }

    /// The options of the function of this name.
    pub(crate) fn of(&self, name: &str) -> Cow<'_, CheckOptions> {
        match self.launches.get(name) {
            Some(own) => Cow::Owned(CheckOptions { launch: own.clone(), ..self.shared.clone() }),
            None => Cow::Borrowed(&self.shared),
        }
    }
}
