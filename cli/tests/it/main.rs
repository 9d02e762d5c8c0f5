//! Tests of the `amdsim` binary, as a user runs it.

mod bad_input;
mod check;
mod formats;
mod fuzz;
mod limits;
mod llvm;
mod report;
mod run;
#[path = "../support/mod.rs"]
mod support;
mod usage;
