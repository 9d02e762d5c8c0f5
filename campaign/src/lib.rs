//! Loops of pass and check.
//!
//! A [`Job`] is one module and one way to change it. Running it checks every step of the change,
//! names the first bad one for each function, and measures what the change costs. A [`Bug`] is
//! what a job found, and can be reduced. A [`fuzz::Campaign`] looks for bugs in random kernels.

mod backend;
mod bug;
mod cost;
mod demangle;
mod diff;
mod error;
pub mod fuzz;
mod job;
mod llvm_test;
mod machine_code;
mod mutate;
mod reduce;
mod saved;
mod source;
mod work;

pub use bug::{Bug, KnownCause, Symptom};
#[doc(hidden)]
pub use bug::{Filing, Lane, LaneStep, Presence, Release};
pub use cost::Cost;
#[doc(hidden)]
pub use demangle::{demangled, demangled_in};
pub use diff::{Diff, DiffLine};
pub use error::{Error, InputError};
pub use job::{Answer, Change, Checked, Depth, Detail, Job, JobResult, Stage, Status, Witness};
#[doc(hidden)]
pub use job::{KernelFaults, OwnFaults};
#[doc(hidden)]
pub use llvm_test::Test;
pub use llvm_test::{TestRun, Tools};
pub use mutate::{Mutation, MutationKind};
#[doc(hidden)]
pub use saved::{Saved, SavedLog};
#[doc(hidden)]
pub use source::command_line;
pub use source::{Source, display_name};
#[doc(hidden)]
pub use work::LineCost;
pub use work::{Instructions, Units, Work, Workload};
