//! Where lanes that went different ways meet again, in a function whose cycles are all loops.
//!
//! Each way out of a split gets a label, which flows forwards through one iteration of the loop
//! around the split. A block that two labels reach is a join, and passes on a label of its own.
//!
//! The flow stops at a later divergent branch if all labels then wait where that branch's own do.
//! Its labels all differ, so its flow finds every join that this one would. A chain of early exits
//! so takes linear time.

use std::collections::BTreeMap;

use amdsim_ir::BlockId;
use amdsim_ir::analysis::{Cfg, CycleId, Cycles};
use rustc_hash::{FxHashMap, FxHashSet};

/// A set of lanes that stay together, as far as one split is concerned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    /// Those that took this way out of the split.
    Way(usize),
    /// Those that met at this block.
    Join(BlockId),
}

/// What follows from one split.
#[derive(Default)]
pub(super) struct Split {
    /// The blocks that lanes enter together by different edges.
    pub(super) joins: Vec<BlockId>,
    /// The loop that some lanes leave while others go round again.
    pub(super) torn_loop: Option<CycleId>,
}

/// Whether the branch that ends a block is known to diverge, and so gets a flow of its own.
type Diverges<'a> = &'a dyn Fn(BlockId) -> bool;

pub(super) struct Joins<'a> {
    cfg: &'a Cfg,
    cycles: &'a Cycles,
    /// Each reachable block's place in reverse postorder.
    rank: FxHashMap<BlockId, usize>,
}

/// The labels on their way through one iteration of `scope`.
struct Flow<'a> {
    graph: &'a Joins<'a>,
    scope: Option<CycleId>,
    /// The blocks that a label has reached but not passed, by rank.
    waiting: BTreeMap<usize, Label>,
    split: Split,
}

impl<'a> Joins<'a> {
    pub(super) fn new(cfg: &'a Cfg, cycles: &'a Cycles) -> Self {
        Self { cfg, cycles, rank: cfg.reverse_postorder().iter().copied().zip(0..).collect() }
    }

    /// Lanes disagree at the branch that ends `block`.
    pub(super) fn of_branch(&self, block: BlockId, diverges: Diverges<'_>) -> Split {
        let ways = self.cfg.successors(block).iter().map(|&to| (block, to));
        self.follow(self.cycles.innermost(block), ways, diverges)
    }

    /// Lanes leave `cycle` in different iterations, and so by any mix of its exits.
    pub(super) fn of_loop(&self, cycle: CycleId, diverges: Diverges<'_>) -> Split {
        let edges = |&from: &BlockId| self.cfg.successors(from).iter().map(move |&to| (from, to));
        let all = self.cycles.blocks(cycle).iter().flat_map(edges);
        self.follow(
            self.cycles.parent(cycle),
            all.filter(|&(_, to)| !self.cycles.contains(cycle, to)),
            diverges,
        )
    }

    fn follow(
        &self,
        scope: Option<CycleId>,
        ways: impl Iterator<Item = (BlockId, BlockId)>,
        diverges: Diverges<'_>,
    ) -> Split {
        let mut flow =
            Flow { graph: self, scope, waiting: BTreeMap::new(), split: Split::default() };
        for (way, (from, to)) in ways.enumerate() {
            flow.cross(from, to, Label::Way(way));
        }
        // Once all paths have met at one block, the branch causes no further divergence.
        while flow.waiting.len() > 1
            && let Some((rank, label)) = flow.waiting.pop_first()
            && let Some(&block) = self.cfg.reverse_postorder().get(rank)
        {
            let targets = self.cfg.successors(block).iter();
            let places: FxHashSet<_> =
                targets.filter_map(|&to| flow.cross(block, to, label)).collect();
            if places.len() == flow.waiting.len()
                && self.cycles.innermost(block) == scope
                && diverges(block)
            {
                break;
            }
        }
        flow.split
    }
}

impl Flow<'_> {
    /// The rank of the next iteration's start, which comes after every block.
    const NEXT_ITERATION: usize = usize::MAX;

    /// Takes `label` along an edge. Returns the rank at which it then waits, if it does.
    fn cross(&mut self, mut from: BlockId, mut to: BlockId, label: Label) -> Option<usize> {
        let Joins { cfg, cycles, rank } = self.graph;
        let place = loop {
            match self.scope {
                Some(cycle) if !cycles.contains(cycle, to) => {
                    self.split.torn_loop = Some(cycle);
                    return None;
                }
                Some(cycle) if cycles.header(cycle) == to => break Self::NEXT_ITERATION,
                // An inner loop's header has passed its label on already.
                _ if rank[&to] <= rank[&from] => return None,
                _ => {}
            }
            // No other label can reach a block with one predecessor, so it need not wait there.
            match (cfg.predecessors(to), cfg.successors(to)) {
                ([_], []) => return None,
                ([_], &[next]) => {
                    from = to;
                    to = next;
                }
                _ => break rank[&to],
            }
        };
        let there = self.waiting.entry(place).or_insert(label);
        if *there != label && *there != Label::Join(to) {
            *there = Label::Join(to);
            self.split.joins.push(to);
        }
        Some(place)
    }
}
