//! Comparing, counting and moving the bits of integers of any width.

use amdsim_ir::IntPredicate::{
    Sgt, Slt, Ugt, Ult, {self},
};
use amdsim_ir::{BinaryOp, Flags};
use smallvec::smallvec;

use super::by_element;
use crate::emit::{Dependence, Emitter, Lowered, Regs, width};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::{Reg, by_word};
use crate::number::int::Int;
use crate::number::{Scalar, Side, Signedness, Word, limbs};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.umin", "W(W,W)", |e, c| by_element(e, c, |e, [a, b]| extreme(e, Ult, a, b))),
    row("llvm.umax", "W(W,W)", |e, c| by_element(e, c, |e, [a, b]| extreme(e, Ugt, a, b))),
    row("llvm.smin", "W(W,W)", |e, c| by_element(e, c, |e, [a, b]| extreme(e, Slt, a, b))),
    row("llvm.smax", "W(W,W)", |e, c| by_element(e, c, |e, [a, b]| extreme(e, Sgt, a, b))),
    row("llvm.ucmp", "I(W,W)", |e, c| three_way(e, c, Ult)),
    row("llvm.scmp", "I(W,W)", |e, c| three_way(e, c, Slt)),
    row("llvm.abs", "W(W,#i1)", |e, c| {
        by_element(e, c, |e, [a]| abs(e, a, EdgeCase::stated(e, c)))
    }),
    row("llvm.ctpop", "W(W)", population),
    row("llvm.ctlz", "W(W,#i1)", |e, c| zeros(e, c, Side::Left, EdgeCase::stated(e, c))),
    row("llvm.cttz", "W(W,#i1)", |e, c| zeros(e, c, Side::Right, EdgeCase::stated(e, c))),
    row("llvm.bswap", "W(W)", |e, c| mirror(e, c, u64::swap_bytes)),
    row("llvm.bitreverse", "W(W)", |e, c| mirror(e, c, u64::reverse_bits)),
    row("llvm.fshl", "W(W,W,W)", |e, c| by_element(e, c, |e, ins| funnel(e, ins, Side::Left))),
    row("llvm.fshr", "W(W,W,W)", |e, c| by_element(e, c, |e, ins| funnel(e, ins, Side::Right))),
];

/// What an operation gives for the one operand that has no natural result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EdgeCase {
    Defined,
    Poison,
}

impl EdgeCase {
    /// As the second argument of `call` says.
    fn stated(e: &Emitter, call: &CallSite) -> Self {
        if call.immediate(e, 1) == 1 { Self::Poison } else { Self::Defined }
    }
}

/// Of `a` and `b`, the one that is `order` to the other: `Slt` gives the signed minimum.
pub(crate) fn extreme(e: &mut Emitter, order: IntPredicate, a: &[Reg], b: &[Reg]) -> Regs {
    let (&[a], &[b]) = (a, b) else {
        let is_first = e.compare(order, Flags::empty(), a, b);
        return a.iter().zip(b).map(|(&a, &b)| e.select(is_first, a, b)).collect();
    };
    smallvec![by_word!(
        a,
        W => {
            let Int { sign, mask, .. } = Int::<W>::new(a.bits());
            let flip = match order {
                Slt => sign,
                Sgt => sign ^ mask,
                Ugt => mask,
                _ => 0,
            };
            e.map(a.scalar, [a, b], Dependence::Mix, move |[a, b]: [W; 2]| {
                (a ^ flip).min(b ^ flip) ^ flip
            })
        }
    )]
}

fn three_way(e: &mut Emitter, call: &CallSite, less: IntPredicate) -> Lowered {
    by_element(e, call, |e, [a, b]| {
        let order = [(b, a), (a, b)].map(|(a, b)| e.compare(less, Flags::empty(), a, b));
        smallvec![
            e.map_bits(call.results[0], &order, Dependence::Mix, |x| Some(x[0].wrapping_sub(x[1])))
        ]
    })
}

/// The magnitude. The edge case is the most negative number.
pub(crate) fn abs(e: &mut Emitter, value: &[Reg], edge_case: EdgeCase) -> Regs {
    let is_strict = edge_case == EdgeCase::Poison;
    let &[a] = value else {
        return e.big(&limbs(width(value)), &[value], move |x| {
            let magnitude = num_bigint::BigInt::from(x[0].signed().into_parts().1);
            (!is_strict || magnitude.bits() < x[0].bits.into()).then_some(magnitude)
        });
    };
    smallvec![by_word!(
        a,
        W => {
            let int = Int::<W>::new(a.bits());
            let is_poison = move |[a]: [W; 1]| is_strict & (a == int.sign);
            e.map_or_poison(a.scalar, [a], Dependence::Mix, move |[a]| int.abs(a), is_poison)
        }
    )]
}

/// A count of the bits of `value`, at its type.
fn widen_count(e: &mut Emitter, count: Reg, value: &[Reg]) -> Regs {
    e.resize(&[count], &limbs(width(value)), Signedness::Unsigned, Flags::empty())
}

pub(crate) fn population(e: &mut Emitter, call: &CallSite) -> Lowered {
    by_element(e, call, |e, [value]| {
        let count = match value {
            &[a] => by_word!(
                a,
                W => {
                    e.map(a.scalar, [a], Dependence::Mix, |[a]: [W; 1]| {
                        W::of(a.count_ones().into())
                    })
                }
            ),
            _ => e.map_bits(Scalar::I64, value, Dependence::Mix, |x| {
                Some(x.iter().map(|limb| u64::from(limb.count_ones())).sum())
            }),
        };
        widen_count(e, count, value)
    })
}

/// The number of zeros at one end. The edge case is zero.
pub(crate) fn zeros(e: &mut Emitter, call: &CallSite, side: Side, edge_case: EdgeCase) -> Lowered {
    by_element(e, call, |e, [value]| {
        let bits = width(value);
        if let &[a] = value {
            let is_strict = edge_case == EdgeCase::Poison;
            let count = move |a: u64| match side {
                Side::Left => a.leading_zeros().wrapping_sub(64 - bits),
                Side::Right => a.trailing_zeros().min(bits),
            };
            return smallvec![by_word!(
                a,
                W => {
                    let each =
                        move |[a]: [W; 1]| (W::of(count(a.get()).into()), is_strict & (a == 0));
                    e.map_active(a.scalar, [a], Dependence::Mix, each)
                }
            )];
        }
        let count = e.map_bits(value[0].scalar, value, Dependence::Mix, move |x| {
            let mut set = x.iter().enumerate().filter(|(_, limb)| **limb != 0);
            let count = if side == Side::Left {
                set.next_back().map(|(at, limb)| bits - 1 - 64 * at as u32 - limb.ilog2())
            } else {
                set.next().map(|(at, limb)| 64 * at as u32 + limb.trailing_zeros())
            };
            count.or((edge_case == EdgeCase::Defined).then_some(bits)).map(u64::from)
        });
        widen_count(e, count, value)
    })
}

/// Reverses the order of the bits or bytes, as `reverse` does for 64 bits.
fn mirror(
    e: &mut Emitter,
    call: &CallSite,
    reverse: impl Fn(u64) -> u64 + Copy + Send + Sync + 'static,
) -> Lowered {
    by_element(e, call, |e, [value]| {
        let mirrored = |&limb: &Reg| {
            let unused = 64 - limb.bits();
            by_word!(
                limb,
                W => {
                    let each = move |[a]: [W; 1]| (W::of(reverse(a.get()) >> unused), false);
                    e.map_active(limb.scalar, [limb], Dependence::Bits(1), each)
                }
            )
        };
        let pieces: Regs = value.iter().rev().map(mirrored).collect();
        e.bitcast(&pieces, &limbs(width(value)), value.len())
    })
}

/// Shifts `high` and `low` as one number, and keeps the half at the end towards which they moved.
pub(crate) fn funnel(e: &mut Emitter, ins: [&[Reg]; 3], towards: Side) -> Regs {
    let is_left = towards == Side::Left;
    let bits = width(ins[0]);
    let [&[high], &[low], &[amount]] = ins else {
        return e.big(&limbs(bits), &ins, move |x| {
            let amount = u32::try_from(&x[2].unsigned % bits).ok()?;
            let both = &x[0].unsigned << bits | &x[1].unsigned;
            Some(both >> if is_left { bits - amount } else { amount })
        });
    };
    let (op, operand) =
        if bits.is_power_of_two() { (BinaryOp::And, bits - 1) } else { (BinaryOp::URem, bits) };
    let operand = e.literal(high.scalar, operand.into());
    let ins = [high, low, e.binary(op, amount, operand)];
    smallvec![by_word!(
        high,
        W => {
            let int = Int::<W>::new(bits);
            let first = W::from(is_left);
            // Each operand moves in two steps, since one of them may have to move by its whole width.
            e.map(high.scalar, ins, Dependence::Bits(2), move |[a, b, n]: [W; 3]| {
                let up = if is_left { n } else { (int.bits - 1).minus(n) };
                int.shl(a.left(1 - first), up) | b.right(first).right((int.bits - 1).minus(up))
            })
        }
    )]
}
