//! Integer arithmetic that clamps its result, or says whether it fits.

use amdsim_ir::BinaryOp::{
    Add, Mul, Shl, Sub, {self},
};
use amdsim_ir::Flags;
use num_bigint::BigInt;
use smallvec::smallvec;

use super::by_element;
use crate::emit::{Big, Dependence, Emitter, Lowered, fits, width};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::{Reg, by_word};
use crate::number::Signedness::{Signed, Unsigned};
use crate::number::int::Int;
use crate::number::{IntType, Scalar, Signedness, Word, limbs};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.sadd.with.overflow", "_(W,W)", |e, c| checked(e, c, Add, Signed)),
    row("llvm.uadd.with.overflow", "_(W,W)", |e, c| checked(e, c, Add, Unsigned)),
    row("llvm.ssub.with.overflow", "_(W,W)", |e, c| checked(e, c, Sub, Signed)),
    row("llvm.usub.with.overflow", "_(W,W)", |e, c| checked(e, c, Sub, Unsigned)),
    row("llvm.smul.with.overflow", "_(W,W)", |e, c| checked(e, c, Mul, Signed)),
    row("llvm.umul.with.overflow", "_(W,W)", |e, c| checked(e, c, Mul, Unsigned)),
    row("llvm.sadd.sat", "W(W,W)", |e, c| clamped(e, c, Add, Signed)),
    row("llvm.uadd.sat", "W(W,W)", |e, c| clamped(e, c, Add, Unsigned)),
    row("llvm.ssub.sat", "W(W,W)", |e, c| clamped(e, c, Sub, Signed)),
    row("llvm.usub.sat", "W(W,W)", |e, c| clamped(e, c, Sub, Unsigned)),
    row("llvm.sshl.sat", "W(W,W)", |e, c| clamped(e, c, Shl, Signed)),
    row("llvm.ushl.sat", "W(W,W)", |e, c| clamped(e, c, Shl, Unsigned)),
];

/// The true result, or one that is as far out of range. A shift by too much has none.
fn exact(op: BinaryOp, int: IntType, x: &[u64]) -> Option<i128> {
    let a = int.value(x[0]);
    let b = int.value(x[1]);
    match op {
        Add => Some(a + b),
        Sub => Some(a - b),
        Mul => Some(a.saturating_mul(b)),
        _ => (x[1] < int.bits.into()).then(|| a << x[1]),
    }
}

/// [`exact`] for more than 64 bits.
fn exact_big(op: BinaryOp, signedness: Signedness, x: &[Big]) -> Option<BigInt> {
    let [a, b] = [&x[0], &x[1]]
        .map(|x| if signedness.is_signed() { x.signed() } else { x.unsigned.clone() });
    match op {
        Add => Some(a + b),
        Sub => Some(a - b),
        Mul => Some(a * b),
        _ => u32::try_from(b).ok().filter(|&amount| amount < x[0].bits).map(|amount| a << amount),
    }
}

fn checked(e: &mut Emitter, call: &CallSite, op: BinaryOp, signedness: Signedness) -> Lowered {
    let mut results = by_element(e, call, |e, [a, b]| e.integer_binary(op, Flags::empty(), a, b))?;
    results.extend(by_element(e, call, |e, [a, b]| {
        let int = IntType { bits: width(a), signedness };
        match (a, b) {
            (&[a], &[b]) => {
                smallvec![e.map_bits(Scalar::BOOL, &[a, b], Dependence::Mix, move |x| {
                    exact(op, int, x).map(|value| (int.clamp(value) != value).into())
                })]
            }
            _ => e.big(&[Scalar::BOOL], &[a, b], move |x| {
                exact_big(op, signedness, x)
                    .map(|value| (!fits(&value, int.bits, signedness)).into())
            }),
        }
    })?);
    Ok(results)
}

pub(crate) fn clamped(
    e: &mut Emitter,
    call: &CallSite,
    op: BinaryOp,
    signedness: Signedness,
) -> Lowered {
    by_element(e, call, |e, [a, b]| {
        let int = IntType { bits: width(a), signedness };
        match (a, b) {
            (&[a], &[b]) if matches!(op, Add | Sub) => {
                smallvec![by_word!(a, W => clamped_sum::<W>(e, op, [a, b], signedness.is_signed()))]
            }
            (&[a], &[b]) => smallvec![e.map_bits(a.scalar, &[a, b], Dependence::Mix, move |x| {
                exact(op, int, x).map(|value| int.clamp(value) as u64)
            })],
            _ => e.big(&limbs(int.bits), &[a, b], move |x| {
                let limit = BigInt::from(1) << (int.bits - u32::from(signedness.is_signed()));
                let least = if signedness.is_signed() { -&limit } else { BigInt::ZERO };
                exact_big(op, signedness, x).map(|value| value.clamp(least, limit - 1))
            }),
        }
    })
}

/// A clamped sum or difference, which is common enough for vector loops.
fn clamped_sum<W: Word>(e: &mut Emitter, op: BinaryOp, ins: [Reg; 2], is_signed: bool) -> Reg {
    let scalar = ins[0].scalar;
    let int = Int::<W>::new(scalar.bits());
    if op == Add {
        e.map(scalar, ins, Dependence::Mix, move |[a, b]| int.add_clamped(a, b, is_signed))
    } else {
        e.map(scalar, ins, Dependence::Mix, move |[a, b]| int.sub_clamped(a, b, is_signed))
    }
}
