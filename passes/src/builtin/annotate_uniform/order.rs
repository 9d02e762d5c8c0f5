//! Which instructions of a function can run after which.
//!
//! Each outermost cycle counts as one node, which leaves a graph without cycles. One sweep over its
//! edges answers 64 questions, one in each bit of a word.

use amdsim_ir::analysis::{Cfg, Cycles};
use amdsim_ir::{BlockId, Function, InstId};
use rustc_hash::{FxHashMap, FxHashSet};

/// Which of `loads` can run after one of `starts`? All are reachable.
pub(super) struct Question<'a> {
    pub(super) starts: &'a [InstId],
    pub(super) loads: &'a [InstId],
}

/// Where an instruction is.
#[derive(Clone, Copy)]
struct Place {
    /// Nodes are numbered so that every edge leads to a higher one.
    node: usize,
    is_in_cycle: bool,
    /// It rises through each block.
    position: usize,
}

/// The order in which the reachable instructions of a function can run.
pub(super) struct Order {
    places: FxHashMap<InstId, Place>,
    /// One more than the highest node.
    node_bound: usize,
    /// Sorted by their sources.
    edges: Vec<(usize, usize)>,
}

impl Order {
    pub(super) fn new(function: &Function, cfg: &Cfg, cycles: &Cycles) -> Self {
        let blocks = cfg.reverse_postorder();
        let mut nodes = FxHashMap::<BlockId, usize>::default();
        let mut places = FxHashMap::default();
        for (rank, &block) in blocks.iter().enumerate() {
            let cycle = cycles.innermost(block);
            if !nodes.contains_key(&block) {
                // This is the first block of its outermost cycle, if it is in one.
                let around = std::iter::successors(cycle, |&cycle| cycles.parent(cycle));
                let members = around.last().map_or(&blocks[rank..=rank], |it| cycles.blocks(it));
                nodes.extend(members.iter().map(|&member| (member, rank)));
            }
            let node = nodes[&block];
            for (position, inst) in function.insts(block).enumerate() {
                places.insert(inst, Place { node, is_in_cycle: cycle.is_some(), position });
            }
        }
        let mut edges = Vec::new();
        for from in blocks {
            edges.extend(cfg.successors(*from).iter().map(|to| (nodes[from], nodes[to])));
        }
        edges.retain(|(from, to)| from != to);
        edges.sort_unstable();
        Self { places, node_bound: blocks.len(), edges }
    }

    /// The loads that can run after a start of a question that they are in.
    pub(super) fn downstream(&self, questions: &[Question<'_>]) -> FxHashSet<InstId> {
        let mut found = FxHashSet::default();
        for questions in questions.chunks(u64::BITS as usize) {
            let entered = self.entered(questions);
            for (bit, question) in questions.iter().enumerate() {
                let first_starts = self.first_positions(question.starts);
                found.extend(question.loads.iter().filter(|&load| {
                    let Place { node, is_in_cycle, position } = self.places[load];
                    let is_earlier = |&first: &usize| is_in_cycle || first < position;
                    (entered[node] >> bit) & 1 == 1
                        || first_starts.get(&node).is_some_and(is_earlier)
                }));
            }
        }
        found
    }

    /// For each node, a bit for each question from whose starts in other nodes a path leads to it.
    fn entered(&self, questions: &[Question<'_>]) -> Vec<u64> {
        let mut started = vec![0; self.node_bound];
        for (bit, question) in questions.iter().enumerate() {
            for start in question.starts {
                started[self.places[start].node] |= 1 << bit;
            }
        }
        let mut entered = vec![0; self.node_bound];
        for &(from, to) in &self.edges {
            entered[to] |= entered[from] | started[from];
        }
        entered
    }

    /// The least position of `insts` in each node that has one.
    fn first_positions(&self, insts: &[InstId]) -> FxHashMap<usize, usize> {
        let mut firsts = FxHashMap::default();
        for inst in insts {
            let Place { node, position, .. } = self.places[inst];
            let first = firsts.entry(node).or_insert(position);
            *first = position.min(*first);
        }
        firsts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_beyond_one_word_stay_apart() {
        let block = |i| format!("b{i}: br label %b{}\n", i + 1);
        let blocks: String = (0..100).map(block).collect();
        let text = format!("define void @f() {{\n{blocks}b100: ret void\n}}");
        let module = amdsim_ir::parse(&text).unwrap();
        let function = &module.functions[module.function_named("f").unwrap()];
        let cfg = Cfg::new(function);
        let insts: Vec<_> = function.all_insts().collect();

        // Every third question starts just ahead of its load, and the others just behind it.
        let question = |at: usize| {
            let start = if at.is_multiple_of(3) { at - 1 } else { at + 1 };
            Question { starts: &insts[start..=start], loads: &insts[at..=at] }
        };
        let questions: Vec<_> = (1..100).map(question).collect();
        let found = Order::new(function, &cfg, &Cycles::new(function, &cfg)).downstream(&questions);
        assert_eq!(found, (3..100).step_by(3).map(|at| insts[at]).collect());
    }
}
