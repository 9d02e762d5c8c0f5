//! The control-flow graph.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::{BlockId, Function};

/// The edges between a function's blocks. Parallel edges count once.
#[derive(Clone, Debug, Default)]
pub struct Cfg {
    predecessors: SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>,
    successors: SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>,
    order: Vec<BlockId>,
    reachable: SecondaryMap<BlockId, bool>,
}

impl Cfg {
    /// The graph of `function`. A block with no terminator has no successors.
    pub fn new(function: &Function) -> Self {
        let mut cfg = Self::default();
        for block in function.blocks.keys() {
            let Some(terminator) = function.terminator(block) else { continue };
            for target in function[terminator].op.successors() {
                if cfg.predecessors[target].last() != Some(&block) {
                    cfg.predecessors[target].push(block);
                    cfg.successors[block].push(target);
                }
            }
        }
        if let Some(entry) = function.entry() {
            cfg.order_from(entry);
        }
        cfg
    }

    fn order_from(&mut self, entry: BlockId) {
        self.reachable[entry] = true;
        let mut stack = vec![(entry, self.successors[entry].iter())];
        while let Some((block, targets)) = stack.last_mut() {
            match targets.find(|&&target| !self.reachable[target]) {
                Some(&target) => {
                    self.reachable[target] = true;
                    stack.push((target, self.successors[target].iter()));
                }
                None => {
                    self.order.push(*block);
                    stack.pop();
                }
            }
        }
        self.order.reverse();
    }

    /// The blocks that branch to `block`, unreachable ones included, in the function's order.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block]
    }

    /// The blocks that `block` branches to, in its terminator's order.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        &self.successors[block]
    }

    /// The reachable blocks, entry first. Only an edge that closes a cycle leads backwards.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.order
    }

    /// Whether a path leads from the entry to `block`.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.reachable[block]
    }
}
