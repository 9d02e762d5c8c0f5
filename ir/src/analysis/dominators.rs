//! Dominance and post-dominance between blocks.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::Cfg;
use super::dominator_tree::Tree;
use crate::{BlockId, Function};

/// Which blocks lie on every path from the entry to a block.
#[derive(Clone, Debug)]
pub struct Dominators(Tree);

impl Dominators {
    /// The dominator tree of the reachable blocks.
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        Self(Tree::new(function.entry().as_slice(), |block| cfg.successors(block)))
    }

    /// Whether every path from the entry to `block` passes `dominator`, in constant time.
    /// A block dominates itself, and every block dominates an unreachable one.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        self.0.0[block].span.is_empty() || self.0.is_above(dominator, block)
    }

    /// The nearest other block that dominates `block`. The entry and unreachable blocks have none.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.0.0[block].parent
    }

    /// The blocks whose immediate dominator is `block`.
    pub fn children(&self, block: BlockId) -> &[BlockId] {
        &self.0.0[block].children
    }

    /// For each block, the blocks where its dominance ends, in reverse postorder.
    /// This takes time in proportion to the result, which can be quadratic in the function.
    pub fn frontiers(&self, cfg: &Cfg) -> SecondaryMap<BlockId, Vec<BlockId>> {
        let mut frontiers = SecondaryMap::<BlockId, Vec<BlockId>>::new();
        for &join in cfg.reverse_postorder() {
            for &from in cfg.predecessors(join).iter().filter(|&&from| cfg.is_reachable(from)) {
                for block in std::iter::successors(Some(from), |&block| self.immediate(block)) {
                    if Some(block) == self.immediate(join) || frontiers[block].last() == Some(&join)
                    {
                        break;
                    }
                    frontiers[block].push(join);
                }
            }
        }
        frontiers
    }
}

/// Which blocks lie on every path from a block to the function's end.
///
/// Every block without successors is an end, `unreachable` included. A loop with no way out gets
/// one of its blocks as an end.
#[derive(Clone, Debug)]
pub struct PostDominators(Tree);

impl PostDominators {
    /// The post-dominator tree of all blocks.
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let exits = function.blocks.keys().filter(|&block| cfg.successors(block).is_empty());
        let deepest_first = cfg.reverse_postorder().iter().rev().copied();
        let mut ends = Vec::new();
        let mut has_end = EntitySet::new();
        for candidate in exits.chain(deepest_first).chain(function.blocks.keys()) {
            if has_end.contains(candidate) {
                continue;
            }
            ends.push(candidate);
            let mut stack = vec![candidate];
            while let Some(block) = stack.pop() {
                if !has_end.contains(block) {
                    has_end.insert(block);
                    stack.extend(cfg.predecessors(block));
                }
            }
        }
        Self(Tree::new(&ends, |block| cfg.predecessors(block)))
    }

    /// Whether every path from `block` to an end passes `dominator`, in constant time.
    pub fn post_dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        self.0.is_above(dominator, block)
    }

    /// The nearest other block that post-dominates `block`, if its paths meet before the end.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.0.0[block].parent
    }

    /// The blocks whose immediate post-dominator is `block`.
    pub fn children(&self, block: BlockId) -> &[BlockId] {
        &self.0.0[block].children
    }
}
