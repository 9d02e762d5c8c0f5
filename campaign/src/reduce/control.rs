//! Edits of control flow.

use std::hash::Hash;

use amdsim_ir::analysis::Cfg;
use amdsim_ir::{BlockId, ConstId, FuncId, Function, InsertPoint, InstId, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edit, definitions};

/// The fewest changes of control flow that are tried together. Each try costs as much as the module
/// is long, so a large function cannot be taken apart one change at a time.
const LEAST_CHUNK: usize = 32;

/// Edits that `apply` all of `items` to a function, then each half, and so on while those are large.
fn in_large_chunks<T>(id: FuncId, items: &[T], apply: fn(&mut Function, &[T])) -> Vec<Edit>
where
    T: Clone + Sync + 'static,
{
    let sizes = std::iter::successors(Some(items.len()), |size| Some(size.div_ceil(2)));
    let edit = |chunk: &[T]| -> Edit {
        let chunk = chunk.to_vec();
        Box::new(move |module| apply(&mut module.functions[id], &chunk))
    };
    let large = sizes.take_while(|&size| size >= LEAST_CHUNK);
    large.flat_map(|size| items.rchunks(size)).map(edit).collect()
}

/// Makes branches go one way, or takes cases from a `switch`.
pub(super) fn decide_branches(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let mut together = Vec::new();
    let mut single: Vec<Edit> = Vec::new();
    for (id, function) in definitions(module) {
        let mut ways = [Vec::new(), Vec::new()];
        let mut all_cases = Vec::new();
        for last in function.blocks.keys().filter_map(|block| function.terminator(block)) {
            let op = &function[last].op;
            for to in op.successors().into_iter().rev().filter(|&to| *op != Op::Br(to)) {
                single
                    .push(Box::new(move |module| decide(&mut module.functions[id], &[(last, to)])));
            }
            match op {
                &Op::CondBr { if_true, if_false, .. } => {
                    ways[0].push((last, if_false));
                    ways[1].push((last, if_true));
                }
                Op::Switch { cases, .. } => {
                    for case in cases.iter().map(|case| (last, case.0)) {
                        all_cases.push(case);
                        single.push(Box::new(move |module| {
                            drop_cases(&mut module.functions[id], &[case])
                        }));
                    }
                }
                _ => {}
            }
        }
        together.extend(in_large_chunks(id, &all_cases, drop_cases));
        // Either way may be the one that keeps the bug, so they take turns.
        let [one, other] = ways.map(|way| in_large_chunks(id, &way, decide));
        together.extend(one.into_iter().zip(other).flat_map(<[Edit; 2]>::from));
    }
    together.into_iter().chain(single).collect()
}

/// Makes each terminator a branch to the block that is given with it.
fn decide(function: &mut Function, ways: &[(InstId, BlockId)]) {
    for &(terminator, to) in ways {
        function[terminator].op = Op::Br(to);
    }
}

/// Takes from each `switch` the case of the value that is given with it. Its cases stand together.
fn drop_cases(function: &mut Function, dropped: &[(InstId, ConstId)]) {
    for of_one in dropped.chunk_by(|a, b| a.0 == b.0) {
        let values: FxHashSet<_> = of_one.iter().map(|case| case.1).collect();
        if let Op::Switch { cases, .. } = &mut function[of_one[0].0].op {
            cases.retain(|case| !values.contains(&case.0));
        }
    }
}

/// Joins blocks to their only predecessors, or leads a block's predecessors past it.
pub(super) fn merge_blocks(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let mut together = Vec::new();
    let mut single: Vec<Edit> = Vec::new();
    for (id, function) in definitions(module) {
        let cfg = Cfg::new(function);
        let mut joins = Vec::new();
        for block in function.blocks.keys() {
            let Some(last) = function.terminator(block) else { continue };
            let Op::Br(next) = function[last].op else { continue };
            if next != block && cfg.predecessors(next) == [block] {
                // Unreachable blocks can form a ring, which cannot be joined all at once.
                if cfg.is_reachable(block) {
                    joins.push((last, next));
                }
                single
                    .push(Box::new(move |module| join(&mut module.functions[id], &[(last, next)])));
            } else if function.insts(block).count() == 1 && Some(block) != function.entry() {
                single.push(Box::new(move |module| bypass(&mut module.functions[id], block, next)));
            }
        }
        together.extend(in_large_chunks(id, &joins, join));
    }
    together.into_iter().chain(single).collect()
}

fn for_each_op(function: &mut Function, mut change: impl FnMut(&mut Op)) {
    function
        .all_insts()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|at| change(&mut function[at].op));
}

/// Puts in the place of each branch the instructions of the block that it leads to.
fn join(function: &mut Function, branches: &[(InstId, BlockId)]) {
    let mut phis = FxHashMap::<Value, Value>::default();
    let mut hosts = FxHashMap::default();
    for &(branch, next) in branches {
        let block = function.block_of(branch).expect("an attached instruction");
        function.detach(branch);
        for inst in function.insts(next).collect::<Vec<_>>() {
            if let Op::Phi { incoming, .. } = &function[inst].op {
                let value = replacement(&phis, incoming[0].1);
                // In unreachable code a phi can be its own value.
                if value != inst.into() {
                    phis.insert(inst.into(), value);
                }
                function.detach(inst);
            } else {
                function.attach(InsertPoint::End(block), inst);
            }
        }
        function.blocks.remove(next);
        hosts.insert(next, block);
    }
    function.replace_uses(|used| phis.contains_key(&used).then(|| replacement(&phis, used)));
    for_each_op(function, |op| {
        if let Op::Phi { incoming, .. } = op {
            incoming.iter_mut().for_each(|edge| edge.0 = replacement(&hosts, edge.0));
        }
    });
}

/// The end of the chain of `replacements` that starts at `item`.
fn replacement<T: Copy + Eq + Hash>(replacements: &FxHashMap<T, T>, mut item: T) -> T {
    while let Some(&next) = replacements.get(&item) {
        item = next;
    }
    item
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reduce::sweep::sweep;

    #[test]
    fn a_long_chain_of_branches_goes_in_two_edits() {
        let step = |i| {
            let next = i + 1;
            format!(
                "  br i1 %c, label %t{i}, label %j{i}
                t{i}:
                  br label %j{i}
                j{i}:
                  %v{next} = phi i32 [ {i}, %t{i} ], [ %v{i}, %j{} ]\n",
                i - 1
            )
        };
        let steps: String = (1..=LEAST_CHUNK).map(step).collect();
        let last = LEAST_CHUNK + 1;
        let text = format!("define i32 @f(i1 %c, i32 %v1) {{\nj0:\n{steps}ret i32 %v{last}\n}}");
        let mut module = amdsim_ir::parse(&text).unwrap();
        for stage in [decide_branches, merge_blocks] {
            stage(&module, None)[0](&mut module);
            sweep(&mut module, None, true);
            amdsim_ir::verify(&module).unwrap();
        }
        assert!(module.to_string().contains("j0:\n  ret i32 %v1\n}"), "{module}");
    }
}
