//! The order of a function's blocks, which decides where lanes rejoin.
//!
//! Every cycle is contiguous and starts with its header. All edges lead forwards but the one
//! that closes each cycle, from its last block.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use amdsim_ir::analysis::{Cfg, CycleId, Cycles};
use amdsim_ir::{BlockId, Function};
use rustc_hash::FxHashMap;

/// One entry of the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Place {
    Block(BlockId),
    /// The end of a cycle. If it `gathers`, it is a block of its own, at which the lanes that go
    /// round again wait for each other.
    End {
        cycle: CycleId,
        gathers: bool,
    },
}

/// A block, or a whole cycle as its parent sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Node {
    Block(BlockId),
    Cycle(CycleId),
}

/// The cycle that an edge closes, if it is a back edge.
pub(super) fn closed_by(cycles: &Cycles, from: BlockId, to: BlockId) -> Option<CycleId> {
    cycles.innermost(to).filter(|&cycle| cycles.header(cycle) == to && cycles.contains(cycle, from))
}

/// The reachable blocks in the order in which a wave runs them.
pub(super) fn order(function: &Function, cfg: &Cfg, cycles: &Cycles) -> Vec<Place> {
    // What each forward edge enters, and how deep that lies.
    let entered = |from: BlockId| {
        let targets =
            cfg.successors(from).iter().filter(move |&&to| closed_by(cycles, from, to).is_none());
        targets.map(move |&to| {
            let around = std::iter::successors(cycles.innermost(to), |&cycle| cycles.parent(cycle));
            match around.take_while(|&cycle| !cycles.contains(cycle, from)).last() {
                Some(cycle) => (Node::Cycle(cycle), cycles.depth(cycle) - 1),
                None => {
                    (Node::Block(to), cycles.innermost(to).map_or(0, |cycle| cycles.depth(cycle)))
                }
            }
        })
    };
    let mut awaited = FxHashMap::<Node, u32>::default();
    for (node, _) in cfg.reverse_postorder().iter().flat_map(|&block| entered(block)) {
        *awaited.entry(node).or_default() += 1;
    }
    let first_block = |node| match node {
        Node::Block(block) => block,
        Node::Cycle(cycle) => cycles.header(cycle),
    };
    let only = |block| BinaryHeap::from([Reverse((block, Node::Block(block)))]);

    // For the function and each open cycle: the nodes whose predecessors are all placed.
    let mut open: Vec<_> = function.entry().map(|entry| (None, only(entry))).into_iter().collect();
    let mut places = Vec::new();
    while let Some((cycle, ready)) = open.last_mut() {
        match ready.pop().map(|Reverse((_, node))| node) {
            Some(Node::Cycle(inner)) => open.push((Some(inner), only(cycles.header(inner)))),
            Some(Node::Block(block)) => {
                places.push(Place::Block(block));
                for (node, depth) in entered(block) {
                    if *awaited.entry(node).and_modify(|count| *count -= 1).or_default() == 0 {
                        open[depth as usize].1.push(Reverse((first_block(node), node)));
                    }
                }
            }
            None => {
                if let Some(cycle) = *cycle {
                    let mut latches = cfg.predecessors(cycles.header(cycle)).iter();
                    let gathers = latches.any(|&latch| {
                        cycles.contains(cycle, latch) && places.last() != Some(&Place::Block(latch))
                    });
                    places.push(Place::End { cycle, gathers });
                }
                open.pop();
            }
        }
    }
    places
}
