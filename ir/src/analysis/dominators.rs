//! Dominance and post-dominance between blocks.

use std::collections::BinaryHeap;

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

    /// The frontiers of `blocks`, with the frontiers of those, and so on. Unlike
    /// [`frontiers`](Self::frontiers), it visits each block once (Sreedhar and Gao, "A linear time
    /// algorithm for placing φ-nodes", 1995).
    #[doc(hidden)]
    pub fn iterated_frontier(&self, cfg: &Cfg, blocks: &[BlockId]) -> Vec<BlockId> {
        // The last in preorder comes first, so no block is a root after one that dominates it.
        let in_preorder = |block: BlockId| (self.0.0[block].span.start, block);
        let reachable = blocks.iter().copied().filter(|&block| cfg.is_reachable(block));
        let mut roots: BinaryHeap<_> = reachable.map(in_preorder).collect();
        let mut frontier = Vec::new();
        let mut is_in_frontier = SecondaryMap::<BlockId, bool>::new();
        let mut is_visited = SecondaryMap::<BlockId, bool>::new();
        while let Some((_, root)) = roots.pop() {
            let mut stack = vec![root];
            while let Some(block) = stack.pop() {
                if std::mem::replace(&mut is_visited[block], true) {
                    continue;
                }
                stack.extend(self.children(block));
                for &to in cfg.successors(block) {
                    let is_outside = to == root || !self.dominates(root, to);
                    if is_outside && !std::mem::replace(&mut is_in_frontier[to], true) {
                        frontier.push(to);
                        roots.push(in_preorder(to));
                    }
                }
            }
        }
        frontier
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
