//! Which values are never undef or poison.

use amdsim_ir::analysis::Cfg;
use amdsim_ir::{BinaryOp, CastOp, Constant, Function, InstId, Keyword, MdKind, Module, Op, Value};
use rustc_hash::FxHashSet;

/// The values of one function that are fully defined wherever the program is.
pub(crate) struct Defined(FxHashSet<InstId>);

impl Defined {
    /// One sweep in dominance order, so a value that a loop carries does not count.
    pub(crate) fn new(module: &Module, function: &Function, cfg: &Cfg) -> Self {
        let mut defined = Self(FxHashSet::default());
        for inst in cfg.reverse_postorder().iter().flat_map(|&block| function.insts(block)) {
            let operands = function[inst].op.operands();
            let inherits = || operands.iter().all(|&each| defined.contains(module, function, each));
            if promises(module, function, inst) || keeps(module, function, inst) && inherits() {
                defined.0.insert(inst);
            }
        }
        defined
    }

    pub(crate) fn contains(&self, module: &Module, function: &Function, value: Value) -> bool {
        match value {
            Value::Inst(inst) => self.0.contains(&inst),
            Value::Param(index) => function.params[index as usize].attributes.has(Keyword::NoUndef),
            Value::Const(id) => matches!(
                module.constants[id],
                Constant::Int(_) | Constant::Float(_) | Constant::Zero | Constant::Symbol(_)
            ),
        }
    }
}

/// Whether the result is defined whatever the operands.
fn promises(module: &Module, function: &Function, inst: InstId) -> bool {
    match &function[inst].op {
        Op::Freeze(_) => true,
        Op::Load { .. } => function[inst].metadata.has(&MdKind::NoUndef),
        Op::Call(call) => {
            let declared = module.callee(call).map(|id| &module.functions[id].ret_attributes);
            declared.into_iter().chain([&call.ret_attributes]).any(|at| at.has(Keyword::NoUndef))
        }
        _ => false,
    }
}

/// Whether defined operands give a defined result.
fn keeps(module: &Module, function: &Function, inst: InstId) -> bool {
    match &function[inst].op {
        Op::Binary { op: BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr, flags, rhs, .. } => {
            let width = module.types.int_bits(function[inst].ty).map_or(0, u64::from);
            flags.is_empty() && module.as_u64(*rhs).is_some_and(|amount| amount < width)
        }
        // Float results may differ from use to use in their NaN payloads.
        Op::Binary { op, flags, .. } => flags.is_empty() && !op.is_float(),
        Op::Cast { op, flags, .. } => {
            flags.is_empty()
                && matches!(op, CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::PtrToInt)
        }
        Op::ICmp { flags, .. }
        | Op::Select { flags, .. }
        | Op::Phi { flags, .. }
        | Op::Gep { flags, .. } => flags.is_empty(),
        _ => false,
    }
}
