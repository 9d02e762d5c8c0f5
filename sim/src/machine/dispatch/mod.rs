//! What the runtime and the dispatcher do: set up memory, start groups, and share out turns.

mod arguments;
mod barrier;
mod collective;
mod grid;
mod group;
mod lds;
mod run;
mod scheduler;
mod threads;
mod turn;
mod variables;

pub(crate) use collective::Contribution;
pub(crate) use grid::Grid;
pub(crate) use group::Group;
pub(crate) use run::{Run, Shortcuts};
#[cfg(test)]
pub(crate) use threads::JOINED_THREADS;
pub(crate) use threads::Worker;
