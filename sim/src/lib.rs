//! Runs LLVM IR kernels as AMD GPU wavefronts.

mod launch;
mod number;
mod options;
mod outcome;

pub use launch::*;
pub use options::Options;
pub use outcome::*;
