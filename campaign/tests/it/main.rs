//! Tests that need both a pass and the checker.

mod builtin_passes;
mod generated;
