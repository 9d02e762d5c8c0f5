//! Loops of pass and check.
//!
//! A [`Job`] is one module and one way to change it. Running it checks every step of the change,
//! names the first bad one for each function, and measures what the change costs.

mod cost;
mod diff;
mod error;
mod job;
mod llvm_test;
mod source;
mod work;

pub use cost::Cost;
pub use diff::{Diff, DiffLine};
pub use error::{Error, InputError};
pub use job::{Answer, Change, Checked, Job, JobResult, Stage, Status, Witness};
pub use llvm_test::{TestRun, Tools};
pub use source::{Source, display_name};
pub use work::{Instructions, Work, Workload};
