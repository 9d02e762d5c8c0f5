//! Repairs a module after an edit, and removes what the edit left unused.

use amdsim_ir::analysis::{CallGraph, Cfg};
use amdsim_ir::{BlockId, FuncId, Function, InstId, Module, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// `wanted` names the function that must stay even if it is internal.
pub(super) fn sweep(module: &mut Module, wanted: Option<&str>, dead_code: bool) {
    for id in super::definitions(module).map(|(id, _)| id).collect::<Vec<_>>() {
        drop_unreachable(&mut module.functions[id]);
        if dead_code {
            drop_dead(module, id);
        }
    }
    let is_root = |function: &Function| {
        !function.symbol.linkage.is_local() || Some(function.name()) == wanted
    };
    let roots = super::definitions(module).filter(|(_, function)| is_root(function));
    keep_reached(module, &roots.map(|(id, _)| id).collect::<Vec<_>>());
}

/// Removes the functions and variables that none of `roots` reaches. Aliases and lists such as
/// `llvm.used` go too unless they are reached, and a module with aliases keeps everything.
pub(super) fn keep_reached(module: &mut Module, roots: &[FuncId]) {
    if module.aliases.keys().next().is_some() {
        return;
    }
    let graph = CallGraph::new(module);
    let (mut functions, mut globals) = (FxHashSet::default(), FxHashSet::default());
    for reach in roots.iter().map(|&root| graph.reach(root)) {
        functions.extend(reach.functions);
        globals.extend(reach.globals);
    }
    for id in module.functions.keys().filter(|id| !functions.contains(id)).collect::<Vec<_>>() {
        module.functions.remove(id);
    }
    for id in module.globals.keys().filter(|id| !globals.contains(id)).collect::<Vec<_>>() {
        module.globals.remove(id);
    }
}

/// Removes the blocks that no path leads to, and the entries of phis whose edge is gone.
fn drop_unreachable(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut edges: FxHashMap<(BlockId, BlockId), usize> = FxHashMap::default();
    for block in function.blocks.keys().collect::<Vec<_>>() {
        if let Some(last) = function.terminator(block).filter(|_| cfg.is_reachable(block)) {
            for to in function[last].op.successors() {
                *edges.entry((block, to)).or_default() += 1;
            }
        } else {
            function
                .insts(block)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|at| function.detach(at));
            function.blocks.remove(block);
        }
    }
    for inst in function.all_insts().collect::<Vec<_>>() {
        let block = function.block_of(inst).expect("an attached instruction");
        if let Op::Phi { incoming, .. } = &mut function[inst].op {
            let mut seen: FxHashMap<BlockId, usize> = FxHashMap::default();
            incoming.retain(|&(from, _)| {
                let count = seen.entry(from).or_default();
                *count += 1;
                edges.get(&(from, block)).is_some_and(|edges| *count <= *edges)
            });
        }
    }
}

/// Whether an instruction matters even if nothing uses its result.
pub(super) fn has_effect(module: &Module, function: &Function, inst: InstId) -> bool {
    match &function[inst].op {
        _ if module.types[function[inst].ty] == Type::Void => true,
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } => true,
        Op::Load { access, .. } => access.volatile || access.atomic.is_some(),
        Op::Call(call) => (module.callee(call))
            .and_then(|callee| module.functions[callee].intrinsic())
            .is_none_or(|name| name.contains("atomic")),
        _ => false,
    }
}

fn drop_dead(module: &mut Module, id: FuncId) {
    let function = &module.functions[id];
    let effects = function.all_insts().filter(|&inst| has_effect(module, function, inst));
    let (mut pending, mut live) = (effects.collect::<Vec<_>>(), FxHashSet::default());
    while let Some(inst) = pending.pop() {
        if live.insert(inst) {
            for operand in function[inst].op.operands() {
                pending.extend(if let Value::Inst(used) = operand { Some(used) } else { None });
            }
        }
    }
    let dead: Vec<_> = function.all_insts().filter(|inst| !live.contains(inst)).collect();
    dead.into_iter().for_each(|inst| module.functions[id].detach(inst));
}
