//! Edits of instructions and operands. None brings in `undef` or `poison`, whose latitude would
//! let the bug turn into another.

use amdsim_check::Location;
use amdsim_ir::{Attributes, Constant, FuncId, Function, InstId, Module, Op, Param, Type, TypeId};
use amdsim_ir::{Bits, Printer, Value};

use super::sweep::has_effect;
use super::{Edit, definitions, in_chunks};

/// Every instruction but the terminators, the last first: an edit there frees the most.
fn instructions(module: &Module) -> Vec<(FuncId, &Function, InstId)> {
    let all =
        definitions(module).flat_map(|(id, body)| body.all_insts().map(move |at| (id, body, at)));
    let mut all: Vec<_> = all.filter(|(_, body, at)| !body[*at].op.is_terminator()).collect();
    all.reverse();
    all
}

fn replace(function: &mut Function, inst: InstId, value: Value) {
    function.replace_uses(|used| (used == inst.into()).then_some(value));
    function.detach(inst);
}

/// Drops stores, calls and atomics.
pub(super) fn drop_effects(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let effects = instructions(module).into_iter().rev();
    let effects = effects.filter(|&(_, function, inst)| has_effect(module, function, inst));
    let effects: Vec<_> = effects.map(|(id, _, inst)| (id, inst)).collect();
    in_chunks(&effects, |module, &(id, inst)| {
        let ty = module.functions[id][inst].ty;
        // A search for uses takes as long as the function is.
        if module.types[ty] == Type::Void {
            return module.functions[id].detach(inst);
        }
        let zero = module.zero(ty);
        replace(&mut module.functions[id], inst, zero.into());
    })
}

/// Drops the other stores that go through the same pointer as the store at `at`, in its function.
pub(crate) fn around_store(module: &mut Module, at: &Location) {
    let Some(id) = module.function_named(&at.function) else { return };
    let function = &module.functions[id];
    let base = |inst: InstId| {
        let Op::Store { mut ptr, .. } = function[inst].op else { return None };
        while let Value::Inst(from) = ptr
            && let Op::Gep { base, .. } = function[from].op
        {
            ptr = base;
        }
        Some((inst, ptr))
    };
    let printer = Printer::new(module).function(function);
    let (kept, others): (Vec<_>, Vec<_>) = function
        .all_insts()
        .filter_map(base)
        .partition(|&(inst, _)| printer.inst(inst).trim() == at.text.trim());
    for (inst, _) in others.into_iter().filter(|other| kept.iter().any(|own| own.1 == other.1)) {
        module.functions[id].detach(inst);
    }
    super::sweep::drop_dead(module, id);
}

/// A parameter that stands for a value which the kernel no longer computes.
pub(super) fn add_parameter(function: &mut Function, ty: TypeId, stem: &str) -> Value {
    let is_taken =
        |name: &String| function.params.iter().any(|old| old.name.as_ref() == Some(name));
    let name =
        (function.params.len()..).map(|index| format!("{stem}{index}")).find(|n| !is_taken(n));
    function.params.push(Param { ty, name, attributes: Attributes::default() });
    Value::Param(function.params.len() as u32 - 1)
}

/// Replaces a result by a constant, an operand, an early value or a new parameter.
pub(super) fn replace_results(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for (id, function, inst) in instructions(module) {
        let ty = function[inst].ty;
        let is_pointer = module.types.addr_space(ty).is_some();
        if module.types[ty] == Type::Void {
            continue;
        }
        if !is_pointer {
            edits.push(Box::new(move |module| {
                let zero = module.zero(ty);
                replace(&mut module.functions[id], inst, zero.into());
            }));
        }
        let alike = |value: &Value| module.type_of(function, *value) == ty;
        let mut others: Vec<_> = function[inst].op.operands().into_iter().filter(alike).collect();
        others.retain(|&other| other != inst.into());
        let earlier = function.all_insts().take_while(|&early| early != inst).map(Value::from);
        if !is_pointer {
            others.extend(earlier.filter(alike).take(1));
        }
        others.dedup();
        for other in others {
            edits.push(Box::new(move |module| replace(&mut module.functions[id], inst, other)));
        }
        if function.is_kernel() && !is_pointer {
            edits.push(Box::new(move |module| {
                let function = &mut module.functions[id];
                let parameter = add_parameter(function, ty, "a");
                replace(function, inst, parameter);
            }));
        }
    }
    edits
}

/// Stores an operand of the stored value in its place, and makes long constants short.
pub(super) fn simplify_operands(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    let substitute = |module: &mut Module, id: FuncId, inst: InstId, old: Value, new: Value| {
        let op = &mut module.functions[id][inst].op;
        op.for_each_operand_mut(|used| *used = if *used == old { new } else { *used });
    };
    for (id, function, inst) in instructions(module) {
        if let Op::Store { value: old @ Value::Inst(stored), .. } = function[inst].op {
            for new in function[stored].op.operands() {
                let is_data = module.types.addr_space(module.type_of(function, new)).is_none();
                if is_data && matches!(new, Value::Inst(_)) {
                    edits.push(Box::new(move |module| substitute(module, id, inst, old, new)));
                }
            }
        }
        // The constants of an intrinsic are often encodings, which must stay as they are.
        if matches!(function[inst].op, Op::Call(_)) {
            continue;
        }
        for old in function[inst].op.operands() {
            let Value::Const(constant) = old else { continue };
            let ty = module.constants.type_of(constant);
            let short = match &module.constants[constant] {
                Constant::Aggregate(_) => Constant::Zero,
                Constant::Int(_) if module.as_i64(old).is_some_and(|n| n.unsigned_abs() > 999) => {
                    Constant::Int(Bits::from(1))
                }
                _ => continue,
            };
            edits.push(Box::new(move |module| {
                let new = module.constants.intern(ty, short.clone());
                substitute(module, id, inst, old, new.into());
            }));
        }
    }
    edits
}
