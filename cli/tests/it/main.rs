//! Tests of the `amdsim` binary, as a user runs it.

mod bad_input;
mod check;
mod counters;
mod docs;
mod formats;
mod fuzz;
mod limits;
mod llvm;
mod report;
mod run;
mod support;
mod usage;
