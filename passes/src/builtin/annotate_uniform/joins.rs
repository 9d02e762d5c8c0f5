//! Where lanes that went different ways meet again, in a function whose cycles are all loops.
//!
//! Each way out of a split gets a label, which flows forwards through one iteration of the loop
//! around the split. A block that two labels reach is a join, and passes on a label of its own.
//!
//! The flow stops at a later divergent branch if all labels then wait where that branch's own do.
//! Its labels all differ, so its flow finds every join that this one would. A chain of early exits
//! so takes linear time.
//!
//! So does a nest of branches, if the inner ones are followed first. A label that has the blocks of
//! an inner branch's flow to itself skips them, and goes on from where that flow ended.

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
    /// The edges that leave each loop.
    exits: FxHashMap<CycleId, Vec<(BlockId, BlockId)>>,
    /// The branches whose flows have been followed to their ends.
    passages: FxHashMap<BlockId, Passage>,
}

/// The course of a flow, up to where at most one label is left.
#[derive(Clone, Copy)]
struct Passage {
    /// The highest rank at which a label has waited and gone on.
    last_passed: usize,
    /// The rank at which the last label waits.
    end: Option<usize>,
    torn_loop: Option<CycleId>,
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
        let mut exits = FxHashMap::<_, Vec<_>>::default();
        for &from in cfg.reverse_postorder() {
            for &to in cfg.successors(from) {
                for cycle in loops_left(cycles, from, to) {
                    exits.entry(cycle).or_default().push((from, to));
                }
            }
        }
        let rank = cfg.reverse_postorder().iter().copied().zip(0..).collect();
        Self { cfg, cycles, rank, exits, passages: FxHashMap::default() }
    }

    /// The place of a reachable block in reverse postorder.
    pub(super) fn rank(&self, block: BlockId) -> usize {
        self.rank[&block]
    }

    /// Lanes disagree at the branch that ends `block`.
    pub(super) fn of_branch(&mut self, block: BlockId, diverges: Diverges<'_>) -> Split {
        let ways = self.cfg.successors(block).iter().map(|&to| (block, to));
        let (split, passage) = self.follow(self.cycles.innermost(block), ways, diverges);
        self.passages.extend(passage.map(|passage| (block, passage)));
        split
    }

    /// Lanes leave `cycle` in different iterations, and so by any mix of its exits.
    pub(super) fn of_loop(&self, cycle: CycleId, diverges: Diverges<'_>) -> Split {
        let exits = self.exits.get(&cycle).into_iter().flatten().copied();
        self.follow(self.cycles.parent(cycle), exits, diverges).0
    }

    /// There is no passage if the flow is left to a later branch.
    fn follow(
        &self,
        scope: Option<CycleId>,
        ways: impl Iterator<Item = (BlockId, BlockId)>,
        diverges: Diverges<'_>,
    ) -> (Split, Option<Passage>) {
        let mut flow =
            Flow { graph: self, scope, waiting: BTreeMap::new(), split: Split::default() };
        for (way, (from, to)) in ways.enumerate() {
            flow.cross(from, to, Label::Way(way));
        }
        let mut last_passed = 0;
        // Once all paths have met at one block, the branch causes no further divergence.
        while flow.waiting.len() > 1
            && let Some((rank, label)) = flow.waiting.pop_first()
        {
            let block = self.cfg.reverse_postorder()[rank];
            let is_in_scope = self.cycles.innermost(block) == scope;
            last_passed = last_passed.max(rank);
            if is_in_scope
                && let Some(&passage) = self.passages.get(&block)
                && flow.first_waiting().is_none_or(|other| other > passage.last_passed)
            {
                last_passed = last_passed.max(passage.last_passed);
                flow.skip(passage, label);
                continue;
            }
            let targets = self.cfg.successors(block).iter();
            let places: FxHashSet<_> =
                targets.filter_map(|&to| flow.cross(block, to, label)).collect();
            if places.len() == flow.waiting.len() && is_in_scope && diverges(block) {
                return (flow.split, None);
            }
        }
        let passage =
            Passage { last_passed, end: flow.first_waiting(), torn_loop: flow.split.torn_loop };
        (flow.split, Some(passage))
    }
}

/// The loops that hold `from` but not `to`, from the inside out.
pub(super) fn loops_left(
    cycles: &Cycles,
    from: BlockId,
    to: BlockId,
) -> impl Iterator<Item = CycleId> {
    std::iter::successors(cycles.innermost(from), |&cycle| cycles.parent(cycle))
        .take_while(move |&cycle| !cycles.contains(cycle, to))
}

impl Flow<'_> {
    /// The rank of the next iteration's start, which comes after every block.
    const NEXT_ITERATION: usize = usize::MAX;

    fn first_waiting(&self) -> Option<usize> {
        self.waiting.keys().next().copied()
    }

    /// Takes `label` through `passage`, in which it meets no other.
    fn skip(&mut self, passage: Passage, label: Label) {
        self.split.torn_loop = self.split.torn_loop.or(passage.torn_loop);
        if let Some(end) = passage.end {
            self.wait(end, label);
        }
    }

    /// Takes `label` along an edge. Returns the rank at which it then waits, if it does.
    fn cross(&mut self, mut from: BlockId, mut to: BlockId, label: Label) -> Option<usize> {
        let Joins { cfg, cycles, rank, .. } = self.graph;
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
        self.wait(place, label);
        Some(place)
    }

    /// Lets `label` wait at the rank `place`, which is a join if another is there.
    fn wait(&mut self, place: usize, label: Label) {
        let block = match self.scope {
            Some(cycle) if place == Self::NEXT_ITERATION => self.graph.cycles.header(cycle),
            _ => self.graph.cfg.reverse_postorder()[place],
        };
        let there = self.waiting.entry(place).or_insert(label);
        if *there != label && *there != Label::Join(block) {
            *there = Label::Join(block);
            self.split.joins.push(block);
        }
    }
}
