//! The integer functions. The symbol says whether their operands are signed.

use amdsim_ir::BinaryOp;
use amdsim_ir::IntPredicate::{Sgt, Slt, Ugt, Ult};

use super::name_of;
use crate::emit::{Dependence, Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::integer::{
    EdgeCase, abs, extreme, funnel, population, zeros,
};
use crate::front::ir::intrinsics::generic::saturating::clamped;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::number::{IntType, Side, low_bits};

pub(super) const ROWS: &[Row] = &[
    row("abs", "I(I)", |e, c| {
        c.map(|[a]| {
            if name_of(c).signedness.is_signed() { abs(e, &[a], EdgeCase::Defined)[0] } else { a }
        })
    }),
    row("abs_diff", "I(I,I)", |e, c| exact(e, c, |_, [a, b]| (a - b).abs())),
    row("add_sat", "I(I,I)", |e, c| clamped(e, c, BinaryOp::Add, name_of(c).signedness)),
    row("sub_sat", "I(I,I)", |e, c| clamped(e, c, BinaryOp::Sub, name_of(c).signedness)),
    row("hadd", "I(I,I)", |e, c| exact(e, c, |_, [a, b]| (a + b) >> 1)),
    row("rhadd", "I(I,I)", |e, c| exact(e, c, |_, [a, b]| (a + b + 1) >> 1)),
    row("min", "I(I,~I)", |e, c| c.map(|[a, b]| least(e, c, a, b))),
    row("max", "I(I,~I)", |e, c| c.map(|[a, b]| greatest(e, c, a, b))),
    row("clamp", "I(I,~I,~I)", |e, c| {
        c.map(|[a, low, high]| {
            let raised = greatest(e, c, a, low);
            least(e, c, raised, high)
        })
    }),
    row("clz", "I(I)", |e, c| zeros(e, c, Side::Left, EdgeCase::Defined)),
    row("ctz", "I(I)", |e, c| zeros(e, c, Side::Right, EdgeCase::Defined)),
    row("popcount", "I(I)", population),
    row("rotate", "I(I,I)", |e, c| c.map(|[a, n]| funnel(e, [&[a], &[a], &[n]], Side::Left)[0])),
    row("mul_hi", "I(I,I)", |e, c| exact(e, c, |int, [a, b]| a.wrapping_mul(b) >> int.bits)),
    row("mad_hi", "I(I,I,I)", |e, c| {
        exact(e, c, |int, [a, b, c]| (a.wrapping_mul(b) >> int.bits).wrapping_add(c))
    }),
    row("mad_sat", "I(I,I,I)", |e, c| {
        exact(e, c, |int, [a, b, c]| int.clamp(a.saturating_mul(b).saturating_add(c)))
    }),
    row("mul24", "I(I,I)", |e, c| exact(e, c, |int, [a, b]| low24(int, a) * low24(int, b))),
    row("mad24", "I(I,I,I)", |e, c| {
        exact(e, c, |int, [a, b, c]| low24(int, a) * low24(int, b) + c)
    }),
    row("upsample", "J(I,I)", |e, c| {
        exact(e, c, |int, [high, low]| high << int.bits | low & i128::from(low_bits(int.bits)))
    }),
];

/// The low bits of what `value` makes of the numbers that the operands stand for.
pub(super) fn exact<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    value: impl Fn(IntType, [i128; N]) -> i128 + Copy + Send + Sync + 'static,
) -> Lowered {
    let int = IntType { bits: call.arg(0).bits(), signedness: name_of(call).signedness };
    call.map(|ins: [Reg; N]| {
        e.map_bits(call.results[0], &ins, Dependence::Mix, move |x| {
            Some(value(int, std::array::from_fn(|at| int.value(x[at]))) as u64)
        })
    })
}

fn low24(int: IntType, value: i128) -> i128 {
    IntType { bits: 24, ..int }.value(value as u64 & low_bits(24))
}

fn least(e: &mut Emitter, call: &CallSite, a: Reg, b: Reg) -> Reg {
    extreme(e, if name_of(call).signedness.is_signed() { Slt } else { Ult }, &[a], &[b])[0]
}

fn greatest(e: &mut Emitter, call: &CallSite, a: Reg, b: Reg) -> Reg {
    extreme(e, if name_of(call).signedness.is_signed() { Sgt } else { Ugt }, &[a], &[b])[0]
}
