//! Which parameters a pointer is based on, for `noalias` and `readonly`.

use amdsim_ir::analysis::Uses;
use amdsim_ir::{Attribute, CastOp, Function, InstId, Keyword, Module, Op, Param, Value};
use rustc_hash::FxHashMap;

/// The parameters that a pointer may be based on, of the first 63. The last bit stands for any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Base(u64);

impl Base {
    /// A variable or an alloca; kept apart from "not seen yet".
    const OBJECT: Self = Self(1 << 62);
    const UNKNOWN: Self = Self(u64::MAX);

    fn of_param(index: u32) -> Self {
        if index < 62 { Self(1 << index) } else { Self::UNKNOWN }
    }

    /// The one parameter that the pointer is sure to be based on.
    pub(super) fn only(self) -> Option<u32> {
        (self.0.is_power_of_two() && self != Self::OBJECT).then(|| self.0.trailing_zeros())
    }

    /// Whether the pointer is sure not to be based on this parameter.
    pub(super) fn excludes(self, index: u32) -> bool {
        self.0 & Self::of_param(index).0 == 0
    }
}

/// The base of every pointer in a function. Empty if no parameter claims anything.
#[derive(Default)]
pub(super) struct Bases(FxHashMap<InstId, Base>);

/// The operands that a pointer is derived from, if it is no new one.
pub(super) fn sources(op: &Op) -> Option<Vec<Value>> {
    match op {
        Op::Gep { base, .. } => Some(vec![*base]),
        Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. } => Some(vec![*value]),
        Op::Select { if_true, if_false, .. } => Some(vec![*if_true, *if_false]),
        Op::Phi { incoming, .. } => Some(incoming.iter().map(|&(_, value)| value).collect()),
        _ => None,
    }
}

/// Whether the caller ignores what is stored through `param`.
pub(super) fn is_dead_on_return(param: &Param) -> bool {
    let says_so =
        |each: &_| matches!(each, Attribute::Other(text) if text.starts_with("dead_on_return"));
    param.attributes.0.iter().any(says_so)
}

impl Bases {
    pub(super) fn of(module: &Module, function: &Function, uses: &Uses) -> Self {
        let claims = [Keyword::NoAlias, Keyword::ReadOnly, Keyword::ReadNone];
        let mut bases = Self::default();
        if !function.params.iter().any(|param| {
            is_dead_on_return(param) || claims.iter().any(|&claim| param.attributes.has(claim))
        }) {
            return bases;
        }
        let is_pointer = |&inst: &InstId| module.types.addr_space(function[inst].ty).is_some();
        let mut work: Vec<_> = function.all_insts().filter(is_pointer).collect();
        bases.0 = work.iter().map(|&inst| (inst, Base::default())).collect();
        work.reverse();
        while let Some(inst) = work.pop() {
            let base = match (&function[inst].op, sources(&function[inst].op)) {
                (_, Some(sources)) => {
                    Base(sources.iter().fold(0, |all, &value| all | bases.get(value).0))
                }
                (Op::Alloca { .. }, _) => Base::OBJECT,
                _ => Base::UNKNOWN,
            };
            if bases.0.insert(inst, base) != Some(base) {
                work.extend(uses.users(inst).iter().copied().filter(is_pointer));
            }
        }
        bases
    }

    pub(super) fn get(&self, pointer: Value) -> Base {
        match pointer {
            Value::Param(index) => Base::of_param(index),
            Value::Const(_) => Base::OBJECT,
            Value::Inst(inst) => self.0.get(&inst).copied().unwrap_or(Base::UNKNOWN),
        }
    }
}
