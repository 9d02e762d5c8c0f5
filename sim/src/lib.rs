//! Runs LLVM IR kernels as AMD GPU wavefronts.
//!
//! A [`Program`] is one kernel, lowered to code in which each instruction works on a whole wave.
//! It runs a [`Launch`] and gives an [`Outcome`]: the memory that is left, with undef and poison
//! marked, or the [`Fault`] that ended the run. Nothing here was compared with a GPU.

mod concession;
mod effects;
mod emit;
mod front;
mod launch;
mod launch_file;
mod machine;
mod machine_program;
mod number;
mod options;
mod outcome;
mod program;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use concession::Concession;
#[doc(hidden)]
pub use effects::Effects;
pub use front::ir::{Supported, supported};
#[doc(hidden)]
pub use front::ir::{UNCHECKED_CLAIMS, effects_of};
pub use launch::*;
#[doc(hidden)]
pub use launch_file::{
    Array, ArrayType, ElementType, Expectation, LaunchData, Signatures, Tolerance, parameter_names,
};
pub use launch_file::{LaunchFile, LaunchFileError, LaunchSettings};
#[doc(hidden)]
pub use machine_program::Coverage;
pub use machine_program::{MachineProgram, supported_instructions};
pub use options::Options;
#[doc(hidden)]
pub use options::{Approximation, Initialise, UnknownCalls};
pub use outcome::*;
pub use program::{Loader, Program};
