//! What a run leaves behind.

mod fault;
mod memory;
mod probe;
mod undef;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use amdsim_ir::{BlockId, FuncId};
pub use fault::{Actor, Fault, FaultKind, Site, WorkItem};
pub(crate) use memory::hull;
pub use memory::{Cause, FloatRange, Memory, Shade};
#[doc(hidden)]
pub use probe::{Compared, LaneResults, Probe, Probing, Ways};
#[doc(hidden)]
pub use undef::{UndefRead, UndefSource};

use crate::concession::Concession;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every wave returned.
    Finished,
    /// A work-item went wrong.
    Fault(Box<Fault>),
    /// A work-item reached something that is not modelled, or one of amdsim's limits.
    Unsupported {
        /// Its name.
        what: String,
        /// The instruction.
        site: Site,
    },
    /// [`Options::max_steps`](crate::Options::max_steps), or its patience, ran out.
    OutOfSteps,
}

/// A part of global memory that outlives the launch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The launch's buffer of this index.
    Buffer(usize),
    /// The global variable of this name.
    Variable(String),
}

/// A variable that the kernel reaches, before and after the launch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// What it held at the start.
    pub initial: Memory,
    /// What it holds at the end.
    pub last: Memory,
}

/// What an [`Event`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A volatile load, or a load from a source.
    Load,
    /// A volatile store, or a store to a sink.
    Store,
    /// A volatile read-modify-write or memory intrinsic, which a pass may expand into others.
    Compound,
    /// A call of the unknown function, or of an intrinsic that acts outside memory, of this name.
    Call(String),
}

/// Something that a work-item does in sight of the outside world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// Who did it, and where.
    pub actor: Actor,
    /// What it is.
    pub kind: EventKind,
    /// The address, if the launch fixes it: in a buffer, but not in a variable or an alloca.
    pub address: Option<u64>,
    /// The bytes loaded or stored, or the arguments of a call one after another.
    pub data: Memory,
}

/// The text of one call of `printf`, or of a failed assertion.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Printed {
    /// The text, with its line ends.
    pub text: String,
    /// Whether it goes to standard error.
    pub is_error: bool,
    /// Who printed it. That is not known of what code puts into the `printf` buffer by itself.
    pub actor: Option<Actor>,
}

impl Printed {
    /// The most messages of a run.
    pub const MAX_COUNT: usize = 1 << 18;
    /// The most bytes of them all.
    pub const MAX_BYTES: usize = 16 << 20;
}

/// The first point at which a value that may vary chose a path or an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Uncertainty {
    /// Why the value may vary.
    pub cause: Cause,
    /// The instruction that depended on it.
    pub site: Site,
}

/// How often one block ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visits {
    /// The function.
    pub function: FuncId,
    /// The block.
    pub block: BlockId,
    /// The number of times that a wave ran it.
    pub waves: u64,
    /// The active lanes, summed over those times.
    pub lanes: u64,
}

/// Memory traffic, counted per wave instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counters {
    /// Vector loads, stores and atomics on global memory.
    pub global_accesses: u64,
    /// The distinct 64-byte lines that each of them touches, summed.
    pub global_transactions: u64,
    /// The fewest lines that could hold the distinct bytes of each, summed.
    pub global_transactions_ideal: u64,
    /// Loads from constant memory, or marked `!amdgpu.noclobber`, at one address for all lanes.
    pub scalar_loads: u64,
    /// Accesses to private memory.
    pub scratch_accesses: u64,
    /// The bytes that their active lanes move.
    pub scratch_bytes: u64,
    /// Accesses to LDS.
    pub lds_accesses: u64,
    /// Extra passes that they need because lanes want different words of one bank.
    pub lds_bank_conflicts: u64,
    /// Arrivals of a wave at a work-group barrier.
    pub barriers: u64,
}

impl std::ops::AddAssign for Counters {
    fn add_assign(&mut self, more: Self) {
        self.global_accesses += more.global_accesses;
        self.global_transactions += more.global_transactions;
        self.global_transactions_ideal += more.global_transactions_ideal;
        self.scalar_loads += more.scalar_loads;
        self.scratch_accesses += more.scratch_accesses;
        self.scratch_bytes += more.scratch_bytes;
        self.lds_accesses += more.lds_accesses;
        self.lds_bank_conflicts += more.lds_bank_conflicts;
        self.barriers += more.barriers;
    }
}

/// One instruction that a traced wave ran.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceStep {
    /// The instruction.
    pub site: Site,
    /// The lanes that ran it.
    pub exec: u64,
    /// Its result in each of those lanes, as text. Empty if it has no result.
    pub values: Vec<String>,
}

impl TraceStep {
    /// The most steps of a trace.
    pub const LIMIT: usize = 100_000;
}

/// The registers of machine code, as one lane saw them at one moment.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct LaneRegisters {
    pub(crate) scalars: Vec<u32>,
    pub(crate) vectors: Vec<u32>,
}

/// What a run leaves behind. After an early end, memory is as it was at that point.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The launch's buffers.
    pub buffers: Vec<Memory>,
    /// The writable global variables that the kernel reaches, whatever their linkage.
    pub variables: Vec<Variable>,
    /// If events are on and the first group had no other effect: the parts of its LDS that it
    /// changed, named as in `@tile`, `dynamic LDS` and `the LDS of argument 2`.
    pub lds: Vec<(String, Memory)>,
    /// The events, if they are on. Only the order within one work-item has a meaning.
    pub events: Vec<Event>,
    /// What the kernel printed, in the order in which it ran, if that is kept.
    pub printed: Vec<Printed>,
    /// How many more messages there were, past [`Printed::MAX_COUNT`] or [`Printed::MAX_BYTES`].
    pub unprinted: u64,
    /// The first call of each unknown function, if they are listed.
    #[doc(hidden)]
    pub unknown_calls: Vec<(String, Actor)>,
    /// The first read of each source of undef, if the run initialises any.
    #[doc(hidden)]
    pub undef_reads: Vec<UndefRead>,
    /// Whether any work-item wrote to a buffer or to a global variable.
    pub wrote: bool,
    /// The first race at each instruction, if races are on.
    pub races: Vec<Fault>,
    /// The first tolerated fault of each kind at each instruction.
    pub warnings: Vec<Fault>,
    /// In latitude mode: if set, another legal run may take another path, so that any part of
    /// this outcome may vary.
    pub uncertainty: Option<Uncertainty>,
    /// In latitude mode, in order: every instruction at which a value that may vary chose a path or an address.
    #[doc(hidden)]
    pub uncertainties: Vec<Uncertainty>,
    /// The names of the buffers and variables that have a race. All of LDS counts as one.
    #[doc(hidden)]
    pub racy_memory: BTreeSet<String>,
    /// In latitude mode: the accesses that would race but for equal values, which may vary.
    #[doc(hidden)]
    pub near_races: Vec<Site>,
    /// The exceptions that were made for LLVM's sake.
    #[doc(hidden)]
    pub concessions: BTreeSet<Concession>,
    /// The claims that were met and are not checked, each with its first instruction.
    #[doc(hidden)]
    pub unchecked_claims: BTreeMap<String, Site>,
    /// Whether an atomic, a fence or a volatile access ran, so that the schedule may matter.
    pub synchronised: bool,
    /// Every block of the functions that the kernel can reach, with 0 for those that did not run.
    pub visits: Vec<Visits>,
    /// What the probes have seen, if the program has any.
    #[doc(hidden)]
    pub probes: Vec<Probe>,
    /// The results that [`Probing::Results`] asks for, wave after wave.
    #[doc(hidden)]
    pub results: Vec<LaneResults>,
    /// Memory traffic, if counters are on.
    pub counters: Counters,
    /// The share of each access in that, in no order.
    #[doc(hidden)]
    pub counters_by_site: Vec<(Site, Counters)>,
    /// The last store to [`Options::watch`](crate::Options::watch).
    pub watched: Option<Actor>,
    /// For machine code: the registers at the fault that ended the run, or else at that store.
    #[doc(hidden)]
    pub registers: Option<LaneRegisters>,
    /// The first instructions of the wave of [`Options::trace`](crate::Options::trace).
    pub trace: Vec<TraceStep>,
    /// Wave instructions executed. One that goes lane by lane counts as several.
    pub steps: u64,
    /// An estimate of the time taken, in plain wave instructions, that is the same on every host.
    /// Work that goes lane by lane weighs more than in `steps`, and repeated runs count.
    pub work: u64,
    /// Wall time from dispatch to the end of the last wave.
    pub elapsed: Duration,
    /// The indices of `variables`, sorted by name.
    pub(crate) variables_by_name: Vec<usize>,
}

impl Outcome {
    /// The one of [`variables`](Self::variables), as the run left that list, that has this name.
    #[doc(hidden)]
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        let sorted = &self.variables_by_name;
        let at = sorted.binary_search_by_key(&name, |&index| &self.variables[index].name).ok()?;
        Some(&self.variables[sorted[at]])
    }
}
