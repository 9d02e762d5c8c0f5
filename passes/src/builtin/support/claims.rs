//! Withdrawing the attributes that new code makes false.

use amdsim_gcn::{ImplicitInputs, KernargLayout, Target};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{Attribute, Attributes, FuncId, Keyword, Module, Op};
use rustc_hash::FxHashSet;

/// Lets `functions` use `inputs`: removes the `"amdgpu-no-*"` attributes that deny them, also from
/// every function and call that can lead there. Each pass that adds a use of an input calls this.
pub(crate) fn allow_inputs(
    module: &mut Module,
    calls: &CallGraph,
    functions: &[FuncId],
    inputs: ImplicitInputs,
) {
    edit_with_callers(module, calls, functions, |attributes| remove_denials(attributes, inputs));
}

fn remove_denials(attributes: &mut Attributes, inputs: ImplicitInputs) {
    for name in inputs.attribute_names() {
        attributes.remove_string(name);
    }
}

/// Whether `kernel` has user SGPRs to spare for `inputs`. They could crowd out a preloaded hidden
/// argument, which, unlike an explicit one, cannot be loaded instead.
pub(crate) fn has_room_for(
    module: &mut Module,
    kernel: FuncId,
    target: &Target,
    inputs: ImplicitInputs,
) -> bool {
    let attributes = module.functions[kernel].attributes.clone();
    remove_denials(&mut module.functions[kernel].attributes, inputs);
    let layout = KernargLayout::of(module, kernel, target);
    module.functions[kernel].attributes = attributes;
    layout.params.iter().all(|param| param.preloaded || !param.hidden)
}

/// Lets `functions`, and whatever can lead there, access any memory and synchronise.
pub(crate) fn allow_any_effect(module: &mut Module, calls: &CallGraph, functions: &[FuncId]) {
    edit_with_callers(module, calls, functions, forget_effects);
}

/// Removes what limits the effects of a function or call.
pub(crate) fn forget_effects(attributes: &mut Attributes) {
    use Keyword::{ArgMemOnly, InaccessibleMemOnly, NoSync, ReadNone, ReadOnly};
    attributes.0.retain(|attribute| match attribute {
        Attribute::Memory(_) => false,
        Attribute::Keyword(keyword) => {
            let limits = [ArgMemOnly, InaccessibleMemOnly, NoSync, ReadNone, ReadOnly];
            !limits.contains(keyword)
                && !matches!(keyword, Keyword::WriteOnly | Keyword::Speculatable)
        }
        Attribute::Other(text) => text != "nofree" && text != "inaccessiblemem_or_argmemonly",
        _ => true,
    });
}

fn edit_with_callers(
    module: &mut Module,
    calls: &CallGraph,
    functions: &[FuncId],
    edit: impl Fn(&mut Attributes),
) {
    let mut affected: FxHashSet<_> = functions.iter().copied().collect();
    let mut stack = functions.to_vec();
    let mut by_pointer = false;
    while let Some(function) = stack.pop() {
        stack.extend(calls.callers(function).iter().filter(|&&caller| affected.insert(caller)));
        // Unknown code can call any function whose address is taken. A kernel is only launched.
        if !by_pointer
            && calls.is_address_taken(function)
            && !module.functions[function].is_kernel()
        {
            by_pointer = true;
            let unknown = |&id: &FuncId| calls.has_indirect_call(id) || calls.has_external_call(id);
            stack.extend(module.functions.keys().filter(|id| unknown(id) && affected.insert(*id)));
        }
    }
    for &id in &affected {
        let function = &module.functions[id];
        let leads_there = |&inst: &_| match &function[inst].op {
            Op::Call(call) => module.callee(call).is_none_or(|callee| affected.contains(&callee)),
            _ => false,
        };
        let sites: Vec<_> = function.all_insts().filter(leads_there).collect();
        let function = &mut module.functions[id];
        edit(&mut function.attributes);
        for site in sites {
            if let Op::Call(call) = &mut function[site].op {
                edit(&mut call.attributes);
            }
        }
    }
}
