//! The generic arithmetic intrinsics.

use super::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered};
use crate::number::Word;
use crate::number::int::Int;
use crate::ops::{Rule, Slack, by_word, real_op};

/// An intrinsic that works element by element on integers of one type, which `$int` describes.
macro_rules! integer {
    (|$int:pat_param, [$($arg:ident),+]| $body:expr) => {
        |e, call| call.map(|ins| by_word!(ins[0], W => {
            let $int = Int::<W>::new(ins[0].bits());
            e.map(ins[0].scalar, ins, Rule::Mix, move |[$($arg),+]: [W; _]| -> W { $body })
        }))
    };
}

pub(super) const ROWS: &[Row] = &[
    row("llvm.umin", "I(I,I)", integer!(|_, [a, b]| a.min(b))),
    row("llvm.umax", "I(I,I)", integer!(|_, [a, b]| a.max(b))),
    row("llvm.smin", "I(I,I)", integer!(|int, [a, b]| if int.less_signed(a, b) { a } else { b })),
    row("llvm.smax", "I(I,I)", integer!(|int, [a, b]| if int.less_signed(a, b) { b } else { a })),
    row("llvm.fshl", "I(I,I,I)", funnel_left),
    row("llvm.sqrt", "F(F)", |e, call| {
        call.map(|ins: [_; 1]| {
            real_op!(e, ins, Slack::contractible(call.flags, call.ulps), |[a]| a.sqrt())
        })
    }),
    row("llvm.fma", "F(F,F,F)", |e, call| fused(e, call, Slack::exact(call.flags))),
    row("llvm.fmuladd", "F(F,F,F)", |e, call| {
        let unfused = |format, x: &[f64]| crate::number::float::rounded(format, x[0] * x[1]) + x[2];
        fused(e, call, Slack { others: vec![unfused], ..Slack::exact(call.flags) })
    }),
];

fn funnel_left(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|[high, low, amount]| {
        let bits = e.literal(high.scalar, high.bits().into());
        let amount = e.binary(amdsim_ir::BinaryOp::URem, amount, bits);
        by_word!(high, W => {
            let int = Int::<W>::new(high.bits());
            e.map(high.scalar, [high, low, amount], Rule::Bits(2), move |[a, b, n]: [W; 3]| {
                int.shl(a, n) | b.right(1).right((int.bits - 1).minus(n))
            })
        })
    })
}

fn fused(e: &mut Emitter, call: &CallSite, slack: Slack) -> Lowered {
    call.map(|ins: [_; 3]| real_op!(e, ins, slack.clone(), |[a, b, c]| a.mul_add(b, c)))
}
