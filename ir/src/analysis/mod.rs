//! Facts derived from a function or module.
//!
//! Each analysis is a snapshot: build it again after a change to what it describes. None recurses
//! on the depth of a graph, and each is built in near-linear time.

mod call_graph;
mod cfg;
mod cycles;
mod dominator_tree;
mod dominators;
#[cfg(test)]
mod tests;
mod uses;

pub use call_graph::{CallGraph, Reach};
pub use cfg::Cfg;
pub use cycles::{CycleId, Cycles};
pub use dominators::{Dominators, PostDominators};
pub use uses::Uses;
