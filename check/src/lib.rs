//! Decides whether a transformed GPU kernel still refines the original.
//!
//! [`check`] takes a module before and after a pass. For each function it searches for launches,
//! runs both sides on the simulator, and gives a [`Verdict`]. `Equivalent` means that no launch
//! showed a difference; it is not a proof. [`check_machine_code`] does the same for a module and the
//! machine code that was made from it.
//!
//! ```
//! use amdsim_check::{CheckOptions, FindingKind, Verdict, check};
//!
//! let module = |body: &str| {
//!     amdsim_ir::parse(&format!("define i32 @f(i32 %x) {{\n  %r = {body}\n  ret i32 %r\n}}"))
//! };
//! let results = check(&module("srem i32 %x, 8")?, &module("and i32 %x, 7")?, &CheckOptions::default());
//! let Verdict::Miscompile(found) = &results[0].verdict else { panic!("negative numbers differ") };
//! assert_eq!(found.finding.kind, FindingKind::WrongValue);
//! # Ok::<(), amdsim_ir::ParseError>(())
//! ```

mod diff;
mod entry;
mod exhaustive;
mod explain;
mod float;
mod inspect;
mod ir_function;
mod judge;
mod machine;
mod options;
mod own_faults;
mod pair;
mod result;
mod run;
mod search;
mod select;
mod shrink;
mod side;
mod verdict;

#[doc(hidden)]
pub use entry::EntryPoints;
pub use entry::{describe_launch, entry_point};
#[doc(hidden)]
pub use explain::{Repeatable, SourceMap, with_separate_calls};
#[doc(hidden)]
pub use inspect::{Mismatch, UninitialisedOutput, UninitialisedRead};
pub use machine::check_machine_code;
#[doc(hidden)]
pub use machine::{
    checked_in_machine_code, execute_machine_code, target_of_machine_code, with_entry_points,
};
pub use options::{Budget, CheckOptions};
#[doc(hidden)]
pub use own_faults::{Sought, own_faults, runs_cleanly};
pub use pair::check;
#[doc(hidden)]
pub use pair::unchanged;
pub use result::*;
pub use run::{RunResult, run};
#[doc(hidden)]
pub use run::{Runner, run_and_inspect, run_machine_code};
pub use select::checked_functions;
