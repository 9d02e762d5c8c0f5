//! The code that would notice if LDS variables moved.

use amdsim_ir::{AddrSpace, CastOp, Constant, FuncId, Module, Op};

use super::Reason;
use super::globals::as_constant;

/// A way in which code depends on where LDS variables lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LayoutUse {
    StaticSize,
    IntegerAddress,
}

impl LayoutUse {
    pub(crate) fn reason(self) -> Reason {
        match self {
            Self::StaticSize => "the kernel reads the size of static LDS",
            Self::IntegerAddress => "the kernel makes an LDS pointer from an integer",
        }
    }
}

/// The places where a function depends on the layout of LDS.
pub(crate) fn layout_uses(module: &Module, id: FuncId) -> impl Iterator<Item = LayoutUse> {
    let function = &module.functions[id];
    let from_integer = move |op: &Op, ty| {
        matches!(op, Op::Cast { op: CastOp::IntToPtr, .. })
            && module.types.addr_space(ty) == Some(AddrSpace::LOCAL)
    };
    let is_fixed_address = move |value| {
        let mut chain =
            std::iter::successors(as_constant(value), |&id| match &module.constants[id] {
                Constant::Expr(op) => as_constant(op.operands()[0]),
                _ => None,
            });
        chain.any(|id| match &module.constants[id] {
            Constant::Expr(op) => from_integer(op, module.constants.type_of(id)),
            _ => false,
        })
    };
    function.all_insts().filter_map(move |inst| {
        let op = &function[inst].op;
        if super::intrinsics::called(module, op) == Some("amdgcn.groupstaticsize") {
            Some(LayoutUse::StaticSize)
        } else if from_integer(op, function[inst].ty)
            || op.operands().into_iter().any(is_fixed_address)
        {
            Some(LayoutUse::IntegerAddress)
        } else {
            None
        }
    })
}
