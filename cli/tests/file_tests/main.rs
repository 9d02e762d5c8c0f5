//! Tests of the `amdsim` binary that are files: counted kernels, kept findings, the manual, and
//! what the release wrote.

mod counters;
mod docs;
mod findings;
mod release;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use amdsim_testing::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    counters::add_tests(&mut suite);
    docs::add_tests(&mut suite);
    findings::add_tests(&mut suite);
    release::add_tests(&mut suite);
    suite.run()
}
