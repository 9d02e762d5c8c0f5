//! Runs LLVM IR kernels as AMD GPU wavefronts.
//!
//! A [`Program`] is one kernel, lowered to code in which each instruction works on a whole wave.
//! It runs a [`Launch`] and gives an [`Outcome`]: the memory that is left, with undef and poison
//! marked, or the [`Fault`] that ended the run. Nothing here was compared with a GPU.

mod code;
mod detect;
mod dispatch;
mod intrinsics;
mod launch;
mod lower;
mod machine;
mod memory;
mod number;
mod ops;
mod options;
mod outcome;
mod program;
mod record;
mod wave;

pub use intrinsics::{Supported, supported};
pub use launch::*;
pub use options::Options;
pub use outcome::*;
pub use program::{Loader, Program};
