//! Repairs a module after an edit, and removes what the edit left unused.

use amdsim_ir::analysis::{CallGraph, Cfg};
use amdsim_ir::{Argument, BlockId, FuncId, Function, InstId, MdOperand, Module, Op, Type, Value};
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

/// Removes the functions, variables and metadata that none of `roots` reaches. A module with
/// aliases keeps everything.
pub(crate) fn keep_reached(module: &mut Module, roots: &[FuncId]) {
    if module.aliases.keys().next().is_some() {
        return;
    }
    let graph = CallGraph::new(module);
    let mut functions = FxHashSet::default();
    let mut globals = FxHashSet::default();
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
    drop_unused_metadata(module);
}

fn drop_unused_metadata(module: &mut Module) {
    let node =
        |operand: &MdOperand| if let MdOperand::Node(id) = operand { Some(*id) } else { None };
    let mut attached: Vec<_> = module.globals.iter().map(|(_, global)| &global.metadata).collect();
    let mut pending: Vec<_> =
        module.named_metadata.iter().flat_map(|named| named.1.clone()).collect();
    for (_, function) in module.functions.iter() {
        attached.push(&function.metadata);
        for inst in function.all_insts().map(|inst| &function[inst]) {
            attached.push(&inst.metadata);
            pending
                .extend(inst.records.iter().flat_map(|record| &record.operands).filter_map(node));
            if let Op::Call(call) = &inst.op {
                pending.extend(call.args.iter().filter_map(|argument| match argument {
                    Argument::Metadata(operand) => node(operand),
                    Argument::Value(..) => None,
                }));
            }
        }
    }
    pending.extend(attached.into_iter().flat_map(|all| &all.0).map(|&(_, id)| id));
    let mut used = FxHashSet::default();
    while let Some(id) = pending.pop() {
        if used.insert(id) {
            pending.extend(module.metadata[id].operands.iter().filter_map(node));
        }
    }
    for id in module.metadata.keys().filter(|id| !used.contains(id)).collect::<Vec<_>>() {
        module.metadata.remove(id);
    }
}

/// Removes the blocks that no path leads to, and the entries of phis whose edge is gone.
fn drop_unreachable(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut edges: FxHashMap<(BlockId, BlockId), usize> = FxHashMap::default();
    for block in function.blocks.keys().collect::<Vec<_>>() {
        if let Some(last) = function.terminator(block)
            && cfg.is_reachable(block)
        {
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
        Op::Call(call) => module.callee(call).is_none_or(|callee| {
            let callee = &module.functions[callee];
            callee.intrinsic().is_none()
                || amdsim_sim::effects_of(callee)
                    .is_some_and(|effects| effects.contains(amdsim_sim::Effects::ATOMIC))
        }),
        _ => false,
    }
}

pub(super) fn drop_dead(module: &mut Module, id: FuncId) {
    let function = &module.functions[id];
    let effects = function.all_insts().filter(|&inst| has_effect(module, function, inst));
    let mut pending = effects.collect::<Vec<_>>();
    let mut live = FxHashSet::default();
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
