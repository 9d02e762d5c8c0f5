//! Tests of the `amdsim` binary, as a user runs it.

mod bad_input;
mod check;
mod files;
mod formats;
mod fuzz;
mod fuzz_llc;
mod kernel_author;
mod limits;
mod llvm;
mod machine_check;
mod machine_code;
mod real_data;
mod report;
mod review;
mod run;
mod run_lines;
mod saved;
mod signals;
mod source;
mod source_launch;
#[path = "../support/mod.rs"]
mod support;
mod triton;
mod usage;
