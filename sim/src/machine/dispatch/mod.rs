//! What the runtime and the dispatcher do: set up memory, start groups, and share out turns.

mod arguments;
mod barrier;
mod grid;
mod group;
mod lds;
mod run;
mod scheduler;
mod threads;
mod turn;
mod variables;

pub(crate) use grid::Grid;
pub(crate) use group::Group;
pub(crate) use run::{Run, Shortcuts};
#[cfg(test)]
pub(crate) use threads::JOINED_THREADS;
pub(crate) use threads::Worker;

use crate::number::mix_name;

/// The address of a function. It depends on the name alone, so that modules agree on it.
pub(crate) fn function_address(name: &str) -> u64 {
    0x5000_0000_0000 + (mix_name(name) >> 28 << 8)
}
