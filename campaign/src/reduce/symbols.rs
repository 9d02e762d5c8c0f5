//! Edits of whole functions and their signatures.

use std::sync::Arc;

use amdsim_ir::analysis::{CallGraph, Uses};
use amdsim_ir::{AddrSpace, Builder, FuncId, Linkage, Module, Op, Value};

use super::values::add_parameter;
use super::{Edit, definitions, in_chunks, sweep};
use crate::{Error, Source};

/// `source` without what the function of this name does not reach.
pub(super) fn only_reached(
    source: &Arc<Source>,
    function: Option<&str>,
    name: &str,
) -> Result<Arc<Source>, Error> {
    let Some(root) = function.and_then(|name| source.module.function_named(name)) else {
        return Ok(source.clone());
    };
    let mut module = source.module.clone();
    sweep::keep_reached(&mut module, &[root]);
    Ok(Source::read(name, module.to_string()).map_or_else(|_| source.clone(), Arc::new))
}

/// Makes other functions internal, so that the sweep takes those that nothing calls.
pub(super) fn drop_definitions(module: &Module, wanted: Option<FuncId>) -> Vec<Edit> {
    let graph = CallGraph::new(module);
    let called = wanted.map(|id| graph.reach(id).functions).unwrap_or_default();
    let others = definitions(module).filter(|(_, function)| !function.symbol.linkage.is_local());
    let others: Vec<_> = others.map(|(id, _)| id).filter(|id| !called.contains(id)).collect();
    in_chunks(&others, |module, &id| module.functions[id].symbol.linkage = Linkage::Internal)
}

/// Makes a callee the kernel.
pub(super) fn enter_callee(module: &Module, wanted: Option<FuncId>) -> Vec<Edit> {
    let kernels = definitions(module).filter(|(_, function)| function.is_kernel());
    let Some(kernel) = kernels.map(|(id, _)| id).find(|&id| wanted.is_none_or(|own| own == id))
    else {
        return Vec::new();
    };
    let callees = definitions(module).filter(|(_, function)| !function.is_kernel());
    let edit =
        |(callee, _)| -> Edit { Box::new(move |module| become_kernel(module, callee, kernel)) };
    callees.map(edit).collect()
}

/// Gives `kernel` the parameters and body of `callee`. A result goes to a new buffer.
fn become_kernel(module: &mut Module, callee: FuncId, kernel: FuncId) {
    let old = module.functions[kernel].clone();
    let mut new = module.functions[callee].clone();
    new.symbol = old.symbol;
    new.calling_conv = old.calling_conv;
    new.ret = old.ret;
    new.attributes = old.attributes;
    new.metadata = old.metadata;
    new.ret_attributes = old.ret_attributes;
    let result = add_parameter(&mut new, module.types.ptr(AddrSpace::GLOBAL), "result");
    let returns: Vec<_> = new.blocks.keys().filter_map(|block| new.terminator(block)).collect();
    module.functions[kernel] = new;
    for inst in returns {
        if let Op::Ret(value) = &mut module.functions[kernel][inst].op
            && let Some(value) = value.take()
        {
            Builder::before(module, kernel, inst).store(value, result, 1);
        }
    }
}

/// Drops parameters that nothing uses.
pub(super) fn drop_parameters(module: &Module, wanted: Option<FuncId>) -> Vec<Edit> {
    let graph = CallGraph::new(module);
    let mut unused = Vec::new();
    for (id, function) in definitions(module).filter(|&(id, _)| !graph.is_address_taken(id)) {
        // The launch of a function that is not a kernel has other arguments than it.
        if function.is_kernel() || Some(id) != wanted {
            let uses = Uses::new(function);
            let indices = 0..function.params.len() as u32;
            let idle = indices.rev().filter(|&index| uses.users(Value::Param(index)).is_empty());
            unused.extend(idle.map(|index| (id, index)));
        }
    }
    in_chunks(&unused, |module, &(id, index)| drop_parameter(module, id, index))
}

fn drop_parameter(module: &mut Module, id: FuncId, index: u32) {
    let function = &mut module.functions[id];
    function.params.remove(index as usize);
    function.replace_uses(|value| match value {
        Value::Param(later) if later > index => Some(Value::Param(later - 1)),
        _ => None,
    });
    let signature = module.signature(id);
    let address = Value::from(module.address_of(amdsim_ir::Symbol::Function(id)));
    for caller in module.functions.keys().collect::<Vec<_>>() {
        let caller = &mut module.functions[caller];
        for inst in caller.all_insts().collect::<Vec<_>>() {
            if let Op::Call(call) = &mut caller[inst].op
                && call.callee == address
                && call.args.len() > index as usize
            {
                call.args.remove(index as usize);
                call.signature = signature;
            }
        }
    }
}
