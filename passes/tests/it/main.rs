//! Tests of the passes and the drivers.

mod drivers;
mod file_test;
mod files;
mod lists;
mod run_lines;
