//! The nesting forest of cycles, irreducible ones included.
//!
//! An outermost cycle is a maximal strongly connected set of reachable blocks. Its header is the
//! block of it that a depth-first search meets first, and its children are the cycles that remain
//! without the header. The search takes a block's last successor first, which gives an irreducible
//! cycle the header that LLVM reports.
//!
//! Cycles are collapsed from the inside out. An edge can close a cycle only under the nearest
//! common ancestor of its ends in the search tree, so it waits until then and is followed once
//! (Ramalingam, "Identifying loops in almost linear time", 1999).

use std::ops::Range;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::Cfg;
use crate::{BlockId, Function};

/// A cycle of one function. A cycle has a smaller id than its children.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CycleId(u32);
entity_impl!(CycleId, "cycle");

#[derive(Clone, Debug)]
struct Cycle {
    parent: Option<CycleId>,
    children: Vec<CycleId>,
    depth: u32,
    reducible: bool,
    /// Where its blocks are in `Cycles::blocks`.
    span: Range<usize>,
}

/// The cycles of a function.
#[derive(Clone, Debug, Default)]
pub struct Cycles {
    cycles: PrimaryMap<CycleId, Cycle>,
    blocks: Vec<BlockId>,
    /// A block's innermost cycle and its index in `blocks`.
    places: SecondaryMap<BlockId, Option<(CycleId, usize)>>,
}

/// A reachable block during the analysis. Nodes are numbered in preorder.
struct Node {
    block: BlockId,
    /// The edges whose ends have this node as their nearest common ancestor.
    edges: Vec<(usize, usize)>,
    /// The sources of edges into this node, or into the cycle that it heads, not yet followed.
    sources: Vec<usize>,
    /// A link towards the header of the outermost cycle found so far, else this node.
    leader: usize,
    is_header: bool,
    /// The header of the innermost cycle around this node, not counting one that it heads.
    enclosing: Option<usize>,
    /// The highest common ancestor of an edge into this node or the cycle that it heads.
    entered_from: usize,
    /// The same, without the edges to the node itself.
    side_entered_from: usize,
    /// The number of blocks in the cycle that it heads, else 1.
    size: usize,
}

fn search(function: &Function, entry: BlockId) -> Vec<Node> {
    let node = |block, number| Node {
        block,
        edges: Vec::new(),
        sources: Vec::new(),
        leader: number,
        is_header: false,
        enclosing: None,
        entered_from: number,
        side_entered_from: number,
        size: 1,
    };
    // Repeated edges to one block are kept, since the last of them decides when the search visits
    // it.
    let targets_of = |block| -> Vec<_> {
        function.terminator(block).iter().flat_map(|&end| function[end].op.successors()).collect()
    };
    let mut numbers = SecondaryMap::<BlockId, Option<usize>>::new();
    numbers[entry] = Some(0);
    let mut nodes = vec![node(entry, 0)];
    let mut stack = vec![(0, targets_of(entry))];
    while let Some((from, targets)) = stack.last_mut() {
        let from = *from;
        let Some(target) = targets.pop() else {
            stack.pop();
            continue;
        };
        let to = numbers[target].unwrap_or(nodes.len());
        let ancestor = stack[stack.partition_point(|(open, _)| *open <= to) - 1].0;
        if numbers[target].replace(to).is_none() {
            nodes.push(node(target, to));
            stack.push((to, targets_of(target)));
        }
        nodes[ancestor].edges.push((from, to));
        nodes[to].entered_from = nodes[to].entered_from.min(ancestor);
    }
    nodes
}

fn leader(nodes: &mut [Node], mut at: usize) -> usize {
    while nodes[at].leader != at {
        nodes[at].leader = nodes[nodes[at].leader].leader;
        at = nodes[at].leader;
    }
    at
}

/// Collapses the cycle that `header` heads, if there is one.
fn collapse(nodes: &mut [Node], header: usize) {
    let mut work = Vec::new();
    for (from, to) in std::mem::take(&mut nodes[header].edges) {
        if to == header {
            work.push(from);
        } else {
            let target = leader(nodes, to);
            nodes[target].sources.push(from);
        }
    }
    nodes[header].is_header = !work.is_empty();
    while let Some(source) = work.pop() {
        let member = leader(nodes, source);
        if member == header {
            continue;
        }
        nodes[member].leader = header;
        nodes[member].enclosing = Some(header);
        work.append(&mut nodes[member].sources);
        let Node { entered_from, size, .. } = nodes[member];
        let header = &mut nodes[header];
        header.entered_from = header.entered_from.min(entered_from);
        header.side_entered_from = header.side_entered_from.min(entered_from);
        header.size += size;
    }
}

impl Cycles {
    /// The cycles among the reachable blocks.
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let Some(&entry) = cfg.reverse_postorder().first() else { return Self::default() };
        let mut nodes = search(function, entry);
        for header in (0..nodes.len()).rev() {
            collapse(&mut nodes, header);
        }
        let mut forest = Self::default();
        let mut next_free = SecondaryMap::<CycleId, usize>::new();
        for (number, node) in nodes.iter().enumerate() {
            let parent = node.enclosing.and_then(|header| forest.innermost(nodes[header].block));
            let start = parent.map_or(forest.blocks.len(), |parent| next_free[parent]);
            match parent {
                Some(parent) => next_free[parent] += node.size,
                None if node.is_header => forest.blocks.resize(start + node.size, node.block),
                None => continue,
            }
            let mut innermost = parent;
            if node.is_header {
                let reducible = node.side_entered_from == number;
                let cycle = forest.add(parent, reducible, start..start + node.size);
                next_free[cycle] = start + 1;
                innermost = Some(cycle);
            }
            forest.blocks[start] = node.block;
            forest.places[node.block] = innermost.map(|cycle| (cycle, start));
        }
        forest
    }

    fn add(&mut self, parent: Option<CycleId>, reducible: bool, span: Range<usize>) -> CycleId {
        let depth = parent.map_or(0, |parent| self.depth(parent)) + 1;
        let id = self.cycles.push(Cycle { parent, children: Vec::new(), depth, reducible, span });
        if let Some(parent) = parent {
            self.cycles[parent].children.push(id);
        }
        id
    }

    /// All cycles, each before its children.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = CycleId> + ExactSizeIterator + use<> {
        self.cycles.keys()
    }

    /// The smallest cycle that holds `block`.
    pub fn innermost(&self, block: BlockId) -> Option<CycleId> {
        self.places[block].map(|(cycle, _)| cycle)
    }

    /// The smallest cycle around `cycle`.
    pub fn parent(&self, cycle: CycleId) -> Option<CycleId> {
        self.cycles[cycle].parent
    }

    /// The cycles whose parent is `cycle`.
    pub fn children(&self, cycle: CycleId) -> &[CycleId] {
        &self.cycles[cycle].children
    }

    /// The block at which an iteration starts. No child holds it.
    pub fn header(&self, cycle: CycleId) -> BlockId {
        self.blocks(cycle)[0]
    }

    /// The blocks of `cycle` and of all cycles inside it, header first.
    pub fn blocks(&self, cycle: CycleId) -> &[BlockId] {
        &self.blocks[self.cycles[cycle].span.clone()]
    }

    /// Whether `block` is one of [`blocks`](Self::blocks), in constant time.
    pub fn contains(&self, cycle: CycleId, block: BlockId) -> bool {
        self.places[block].is_some_and(|(_, index)| self.cycles[cycle].span.contains(&index))
    }

    /// How deeply `cycle` is nested; 1 for an outermost cycle.
    pub fn depth(&self, cycle: CycleId) -> u32 {
        self.cycles[cycle].depth
    }

    /// Whether the header is the only way in, which makes the cycle a natural loop.
    pub fn is_reducible(&self, cycle: CycleId) -> bool {
        self.cycles[cycle].reducible
    }
}
