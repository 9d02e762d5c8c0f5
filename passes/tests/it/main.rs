//! Tests of the passes and the drivers.

mod drivers;
mod lists;
mod run_lines;
