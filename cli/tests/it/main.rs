//! Tests of the `amdsim` binary, as a user runs it.

mod bad_input;
mod check;
mod formats;
mod fuzz;
mod limits;
mod llvm;
mod machine_check;
mod machine_code;
mod report;
mod review;
mod run;
mod run_lines;
#[path = "../support/mod.rs"]
mod support;
mod triton;
mod usage;
