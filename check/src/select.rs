//! Which functions get a verdict.

use std::collections::BTreeSet;

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Function, Linkage, Module, Op};

/// The functions of `module` that get a verdict, in its order: kernels and externally visible
/// functions. A function that passes may specialise or drop is checked through its callers, and
/// alone only if nothing else leads to it.
pub fn checked_functions(module: &Module) -> Vec<FuncId> {
    let defined = || module.functions.iter().filter(|(_, function)| !function.is_declaration());
    if !defined().any(|(_, function)| is_discardable(function)) {
        return defined().map(|(id, _)| id).collect();
    }
    let calls = CallGraph::new(module);
    let mut candidates: Vec<_> = defined().collect();
    candidates.sort_by_key(|&(id, function)| {
        (is_discardable(function), !calls.callers(id).is_empty(), calls.is_address_taken(id))
    });
    let mut roots = BTreeSet::new();
    let mut reached = BTreeSet::new();
    for (id, function) in candidates {
        if !is_discardable(function) || !reached.contains(&id) {
            roots.insert(id);
            reached.extend(calls.reach(id).functions);
        }
    }
    defined().map(|(id, _)| id).filter(|id| roots.contains(id)).collect()
}

/// Whether a pass may delete the function once the module has no use for it.
pub(crate) fn is_discardable(function: &Function) -> bool {
    let linkage = function.symbol.linkage;
    let is_copy =
        matches!(linkage, Linkage::Linkonce | Linkage::LinkonceOdr | Linkage::AvailableExternally);
    !function.is_kernel() && (linkage.is_local() || is_copy)
}

/// Whether a function has no body, or one that a pass has emptied because nothing can call it.
pub(crate) fn is_dropped(function: &Function) -> bool {
    function.all_insts().next().is_none_or(|first| function[first].op == Op::Unreachable)
}
