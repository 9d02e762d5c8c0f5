//! Edits of control flow.

use amdsim_ir::analysis::Cfg;
use amdsim_ir::{BlockId, FuncId, Function, InsertPoint, InstId, Module, Op};

use super::{Edit, definitions};

/// Makes a branch go one way, or takes a case from a `switch`.
pub(super) fn decide_branches(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for (id, function) in definitions(module) {
        for last in function.blocks.keys().filter_map(|block| function.terminator(block)) {
            let op = &function[last].op;
            let mut simpler: Vec<_> = op.successors().into_iter().rev().map(Op::Br).collect();
            if let Op::Switch { value, default, cases } = op {
                simpler.extend((0..cases.len()).map(|index| {
                    let cases = [&cases[..index], &cases[index + 1..]].concat();
                    Op::Switch { value: *value, default: *default, cases }
                }));
            }
            for op in simpler.into_iter().filter(|simpler| simpler != op) {
                edits.push(Box::new(move |module| module.functions[id][last].op = op.clone()));
            }
        }
    }
    edits
}

/// Joins a block to its only predecessor, or leads its predecessors past it.
pub(super) fn merge_blocks(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for (id, function) in definitions(module) {
        let cfg = Cfg::new(function);
        for block in function.blocks.keys() {
            let Some(last) = function.terminator(block) else { continue };
            let Op::Br(next) = function[last].op else { continue };
            if next != block && cfg.predecessors(next) == [block] {
                edits.push(Box::new(move |module| join(&mut module.functions[id], last, next)));
            } else if function.insts(block).count() == 1 && Some(block) != function.entry() {
                edits.push(Box::new(move |module| bypass(&mut module.functions[id], block, next)));
            }
        }
    }
    edits
}

fn for_each_op(function: &mut Function, mut change: impl FnMut(&mut Op)) {
    function
        .all_insts()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|at| change(&mut function[at].op));
}

/// Puts the instructions of `next` in the place of `branch`.
fn join(function: &mut Function, branch: InstId, next: BlockId) {
    let block = function.block_of(branch).expect("an attached instruction");
    function.detach(branch);
    for inst in function.insts(next).collect::<Vec<_>>() {
        if let Op::Phi { incoming, .. } = &function[inst].op {
            let value = incoming[0].1;
            function.detach(inst);
            function.replace_uses(|used| (used == inst.into()).then_some(value));
        } else {
            function.attach(InsertPoint::End(block), inst);
        }
    }
    function.blocks.remove(next);
    for_each_op(function, |op| {
        if let Op::Phi { incoming, .. } = op {
            incoming.iter_mut().filter(|edge| edge.0 == next).for_each(|edge| edge.0 = block);
        }
    });
}

/// Sends the edges into the empty `block` on to `next`.
fn bypass(function: &mut Function, block: BlockId, next: BlockId) {
    let into = |from: BlockId| {
        let targets = function.terminator(from).map(|last| function[last].op.successors());
        targets.into_iter().flatten().filter(|&to| to == block).map(move |_| from)
    };
    let sources: Vec<_> = function.blocks.keys().flat_map(into).collect();
    let redirect = |to: &mut BlockId| *to = if *to == block { next } else { *to };
    for_each_op(function, |op| match op {
        Op::Br(to) => redirect(to),
        Op::CondBr { if_true, if_false, .. } => [if_true, if_false].into_iter().for_each(redirect),
        Op::Switch { default, cases, .. } => {
            cases.iter_mut().map(|case| &mut case.1).chain([default]).for_each(redirect);
        }
        Op::Phi { incoming, .. } => {
            if let Some(&(_, value)) = incoming.iter().find(|edge| edge.0 == block) {
                incoming.extend(sources.iter().map(|&from| (from, value)));
            }
        }
        _ => {}
    });
}
