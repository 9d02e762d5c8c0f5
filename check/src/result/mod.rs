//! What a check hands back: plain data that borrows neither module.

mod finding;
mod kind;
mod reason;

use amdsim_gcn::{Resources, Target};
use amdsim_sim::{Counters, Launch};
pub use finding::{
    Circumstance, Difference, FaultReport, Finding, Location, OwnFault, RegisterValue, SourceLine,
};
pub use kind::{FindingKind, UnknownKind};
pub use reason::Reason;

/// A number of blocks or instructions that ran, out of those that could.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// Those that ran on a launch that counted.
    pub reached: u32,
    /// All, but those that no path leads to and those of blocks that end in `unreachable`.
    pub total: u32,
}

/// How much the search saw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evidence {
    /// Launches on which `before` was defined and the two sides agreed.
    pub launches: u32,
    /// Launches that proved nothing, as `before` was undefined on them or left too much open.
    pub discarded: u32,
    /// Those of the discarded on which the sides differed, in a way that `before` may allow.
    pub excused: u32,
    /// The blocks of both sides, callees included.
    pub blocks: Share,
    /// Those of them that differ between the sides.
    pub changed_blocks: Share,
    /// The instructions at which a difference starts, with a `select` counted once for each arm. One
    /// is reached if it ran and its result was used.
    pub changed_instructions: Share,
    /// Whether the budget of steps ended the search, and not that of launches.
    pub ran_out_of_steps: bool,
    /// If every value of the inputs was tried: how many bits those have.
    pub exhausted_bits: Option<u32>,
}

/// A finding, with the launch that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Miscompile {
    /// What is wrong.
    pub finding: Finding,
    /// A launch of [`entry_point`](crate::entry_point) that gives the same kind of finding again.
    pub witness: Launch,
}

/// The answer for one function.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// No difference on the launches of [`FunctionResult::evidence`]. It is not a proof, unless
    /// [`Evidence::exhausted_bits`] says so.
    Equivalent,
    /// Nothing that the function reaches has changed, so it was not run.
    Unchanged,
    /// `after` does something that `before` cannot.
    Miscompile(Box<Miscompile>),
    /// Neither can be said.
    Inconclusive(Box<Reason>),
}

impl Verdict {
    /// The stable name.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

impl From<Reason> for Verdict {
    fn from(reason: Reason) -> Self {
        Self::Inconclusive(Box::new(reason))
    }
}

/// Memory traffic of both sides on one launch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// The launch.
    pub launch: Launch,
    /// The counters of `before`.
    pub before: Counters,
    /// The counters of `after`.
    pub after: Counters,
}

/// What one side of a kernel needs from the processor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footprint {
    /// LDS, scratch and estimated registers.
    pub resources: Resources,
    /// Waves per SIMD, by llc's formula.
    pub occupancy: u32,
}

/// All that is known about one function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionResult {
    /// Its name, without `@`.
    pub function: String,
    /// Whether it is a kernel.
    pub is_kernel: bool,
    /// The answer.
    pub verdict: Verdict,
    /// The launches behind the answer.
    pub evidence: Evidence,
    /// Findings that were allowed or do no harm, once per kind and line.
    pub warnings: Vec<Finding>,
    /// A sentence for each exception to the IR's rules that `after` needed, and for what
    /// [trying every input](crate::CheckOptions::exhaustive) has left out.
    pub notes: Vec<String>,
    /// The processor and ABI that `before` ran on, unless they are not known.
    pub target: Option<Target>,
    /// The needs of `before`, if it is a kernel.
    pub before: Option<Footprint>,
    /// The needs of `after`, if it is a kernel.
    pub after: Option<Footprint>,
    /// Present if [`CheckOptions::counters`](crate::CheckOptions::counters) asks for it and some
    /// launch ran to its end on both sides.
    pub traffic: Option<Traffic>,
}
