//! Giving the kernels that are lowered callees of their own.

use std::collections::BTreeSet;

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Function, Linkage, MdKind, Module, Op, Symbol, SymbolInfo};
use rustc_hash::FxHashMap;

use super::Kernel;
use crate::builtin::support::globals::Names;
use crate::builtin::support::intrinsics;

/// Returns the functions to rewrite, which only lowered code calls. A callee that other code can
/// call too stays as it is, and lowered code calls a copy.
pub(super) fn separate(
    module: &mut Module,
    calls: &CallGraph,
    names: &mut Names,
    kernels: &[Kernel],
) -> Vec<FuncId> {
    let callees: BTreeSet<_> = kernels.iter().flat_map(|kernel| &kernel.callees).copied().collect();
    let kernels: BTreeSet<_> = kernels.iter().map(|kernel| kernel.id).collect();
    let has_aliases = module.aliases.iter().next().is_some();
    let is_shared = |&id: &FuncId| {
        has_aliases
            || !module.functions[id].symbol.linkage.is_local()
            || calls.is_address_taken(id)
            || calls.callers(id).iter().any(|by| !callees.contains(by) && !kernels.contains(by))
    };
    let mut stack: Vec<_> = callees.iter().copied().filter(is_shared).collect();
    let mut shared: BTreeSet<_> = stack.iter().copied().collect();
    while let Some(id) = stack.pop() {
        let next = calls.callees(id).iter().filter(|callee| callees.contains(callee));
        stack.extend(next.filter(|&&callee| shared.insert(callee)));
    }

    let mut copies = FxHashMap::default();
    for id in shared {
        let name = names.fresh(&format!("{}.sw.lds", module.functions[id].name()));
        let copy = internal_copy(module, id, name);
        copies.insert(id, module.functions.push(copy));
    }
    let rewritten: Vec<_> = callees.iter().map(|id| *copies.get(id).unwrap_or(id)).collect();
    for &id in rewritten.iter().chain(&kernels) {
        for inst in module.functions[id].all_insts().collect::<Vec<_>>() {
            let Op::Call(call) = &module.functions[id][inst].op else { continue };
            let Some(&copy) = module.callee(call).and_then(|old| copies.get(&old)) else {
                continue;
            };
            let address = module.address_of(Symbol::Function(copy));
            if let Op::Call(call) = &mut module.functions[id][inst].op {
                call.callee = address.into();
            }
        }
    }
    rewritten
}

/// The copy has no debug information, since a subprogram belongs to one function.
fn internal_copy(module: &Module, id: FuncId, name: String) -> Function {
    let mut copy = module.functions[id].clone();
    copy.symbol = SymbolInfo { linkage: Linkage::Internal, ..SymbolInfo::new(name) };
    copy.metadata.remove(&MdKind::Dbg);
    for id in copy.all_insts().collect::<Vec<_>>() {
        let inst = &mut copy[id];
        inst.records.clear();
        inst.metadata.remove(&MdKind::Dbg);
        inst.metadata.remove(&MdKind::Other("DIAssignID".to_owned()));
        if intrinsics::called(module, &inst.op).is_some_and(|name| name.starts_with("dbg.")) {
            copy.detach(id);
        }
    }
    copy
}
