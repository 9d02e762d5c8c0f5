//! Removes the scaffolding that generation leaves: phis of one value, and code that nothing uses.

use amdsim_ir::{FuncId, Function, InstId, Module, Op, Value};

pub(crate) fn tidy(module: &mut Module, id: FuncId) {
    let function = &mut module.functions[id];
    let needless =
        |function: &Function| function.all_insts().find_map(|at| only_value(function, at));
    while let Some((phi, value)) = needless(function) {
        function.erase(phi);
        function.replace_uses(|used| (used == phi.into()).then_some(value));
    }

    let void = module.types.void();
    let function = &module.functions[id];
    let has_effect = |&inst: &InstId| match &function[inst].op {
        _ if function[inst].ty == void => true,
        Op::Call(call) => {
            module.callee(call).is_none_or(|callee| !module.functions[callee].is_declaration())
        }
        op => matches!(op, Op::AtomicRmw { .. } | Op::CmpXchg { .. }),
    };
    let mut pending: Vec<_> = function.all_insts().filter(has_effect).collect();
    let mut live = vec![false; function.inst_bound()];
    while let Some(inst) = pending.pop() {
        if !std::mem::replace(&mut live[inst.as_u32() as usize], true) {
            pending.extend(function[inst].op.operands().into_iter().filter_map(
                |used| match used {
                    Value::Inst(inst) => Some(inst),
                    _ => None,
                },
            ));
        }
    }
    let dead: Vec<_> = function.all_insts().filter(|inst| !live[inst.as_u32() as usize]).collect();
    dead.into_iter().for_each(|inst| module.functions[id].erase(inst));
}

/// `inst` and its value, if it is a phi that can have only one.
fn only_value(function: &Function, inst: InstId) -> Option<(InstId, Value)> {
    let Op::Phi { incoming, .. } = &function[inst].op else { return None };
    let mut values = incoming.iter().map(|edge| edge.1).filter(|&value| value != inst.into());
    let first = values.next()?;
    values.all(|value| value == first).then_some((inst, first))
}
