//! Integers of more than 64 bits, which take several registers.

use amdsim_ir::{BinaryOp, Flags, IntPredicate};
use num_bigint::{BigInt, BigUint};

use super::emitter::Emitter;
use crate::emit::Regs;
use crate::machine::code::Reg;
use crate::machine::wave::Cell;
use crate::number::{Scalar, Signedness, limbs};

/// An operand of [`Emitter::big`].
pub(crate) struct Big {
    /// Its value without a sign.
    pub(crate) unsigned: BigInt,
    pub(crate) bits: u32,
}

impl Big {
    /// Its value in two's complement.
    pub(crate) fn signed(&self) -> BigInt {
        if self.unsigned.bit(u64::from(self.bits) - 1) {
            &self.unsigned - (BigInt::from(1) << self.bits)
        } else {
            self.unsigned.clone()
        }
    }
}

/// Whether `value` is a number of `bits` bits.
pub(crate) fn fits(value: &BigInt, bits: u32, signedness: Signedness) -> bool {
    let is_signed = signedness.is_signed();
    let excess = value >> (bits - u32::from(is_signed));
    excess == BigInt::ZERO || is_signed && excess == BigInt::from(-1)
}

/// The bits of all of `regs`.
pub(crate) fn width(regs: &[Reg]) -> u32 {
    regs.iter().map(|reg| reg.bits()).sum()
}

impl Emitter<'_> {
    /// Applies `value` to numbers of any width, lane by lane. Its result wraps to the bits of
    /// `scalars`; `None` is poison.
    pub(crate) fn big(
        &mut self,
        scalars: &[Scalar],
        operands: &[&[Reg]],
        value: impl Fn(&[Big]) -> Option<BigInt> + Send + Sync + 'static,
    ) -> Regs {
        let widths: Vec<Vec<u32>> =
            operands.iter().map(|regs| regs.iter().map(|reg| reg.bits()).collect()).collect();
        let results = scalars.to_vec();
        self.map_cells(scalars, &operands.concat(), move |m, instr, _, cells| {
            m.record.lane_work += (cells.len() * cells.len()) as u64;
            let mut rest = cells.iter();
            let number = |widths: &Vec<u32>| {
                let mut unsigned = BigUint::ZERO;
                let mut bits = 0;
                for (width, cell) in widths.iter().zip(&mut rest) {
                    unsigned |= BigUint::from(cell.bits) << bits;
                    bits += width;
                }
                Big { unsigned: unsigned.into(), bits }
            };
            let result = value(&widths.iter().map(number).collect::<Vec<_>>());
            let mut shared = Cell::derived(0, u64::MAX, cells.iter().copied());
            if result.is_none() && shared.is_defined() {
                shared.poison = Some(instr.site);
            }
            let mut result = result.unwrap_or_default();
            let limb = |scalar: &Scalar| {
                let bits =
                    (&result & BigInt::from(scalar.mask())).iter_u64_digits().next().unwrap_or(0);
                result >>= scalar.bits();
                Cell { bits, undef: shared.undef & scalar.mask(), ..shared }
            };
            Ok(results.iter().map(limb).collect())
        })
    }

    pub(crate) fn wide_binary(&mut self, op: BinaryOp, flags: Flags, a: &[Reg], b: &[Reg]) -> Regs {
        let bits = width(a);
        let is_small = b[1..].iter().all(|&limb| self.known(limb) == Some(0));
        let amount = self
            .known(b[0])
            .filter(|&amount| is_small && amount < bits.into())
            .map(|amount| amount as u32);
        // Moving limbs keeps undef per bit.
        let moved = match (op, amount) {
            (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, _) => a
                .iter()
                .zip(b)
                .map(|(&a, &b)| self.integer_binary(op, flags, &[a], &[b])[0])
                .collect(),
            (BinaryOp::Shl, Some(amount)) if flags.is_empty() => {
                let zeros: Regs =
                    limbs(amount).into_iter().map(|scalar| self.literal(scalar, 0)).collect();
                self.repack(&[&zeros, a].concat(), &limbs(bits))
            }
            (BinaryOp::LShr, Some(amount)) if flags.is_empty() => {
                let dropped = limbs(amount);
                self.repack(a, &[dropped.clone(), limbs(bits)].concat())[dropped.len()..].into()
            }
            _ => {
                return self
                    .big(&limbs(bits), &[a, b], move |x| arithmetic(op, flags, &x[0], &x[1]));
            }
        };
        self.share_poison(&moved)
    }

    pub(crate) fn wide_compare(
        &mut self,
        predicate: IntPredicate,
        flags: Flags,
        a: &[Reg],
        b: &[Reg],
    ) -> Reg {
        use IntPredicate::*;
        self.big(&[Scalar::BOOL], &[a, b], move |x| {
            let signed = x[0].signed().cmp(&x[1].signed());
            let unsigned = x[0].unsigned.cmp(&x[1].unsigned);
            let holds = match predicate {
                Eq => unsigned.is_eq(),
                Ne => unsigned.is_ne(),
                Ugt => unsigned.is_gt(),
                Uge => unsigned.is_ge(),
                Ult => unsigned.is_lt(),
                Ule => unsigned.is_le(),
                Sgt => signed.is_gt(),
                Sge => signed.is_ge(),
                Slt => signed.is_lt(),
                Sle => signed.is_le(),
            };
            (signed == unsigned || !flags.contains(Flags::SAMESIGN)).then(|| holds.into())
        })[0]
    }
}

fn arithmetic(op: BinaryOp, flags: Flags, a: &Big, b: &Big) -> Option<BigInt> {
    let checked = |apply: &dyn Fn(BigInt, BigInt) -> BigInt| {
        let unsigned = apply(a.unsigned.clone(), b.unsigned.clone());
        let wraps = flags.contains(Flags::NUW) && !fits(&unsigned, a.bits, Signedness::Unsigned);
        let overflows = flags.contains(Flags::NSW)
            && !fits(&apply(a.signed(), b.signed()), a.bits, Signedness::Signed);
        (!wraps && !overflows).then_some(unsigned)
    };
    let (x, y) = match op {
        BinaryOp::SDiv | BinaryOp::SRem | BinaryOp::AShr => (a.signed(), b.signed()),
        _ => (a.unsigned.clone(), b.unsigned.clone()),
    };
    let amount = u32::try_from(&b.unsigned).ok().filter(|&amount| amount < a.bits);
    let unless_inexact = |rest: BigInt, result| {
        (rest == BigInt::ZERO || !flags.contains(Flags::EXACT)).then_some(result)
    };
    match op {
        BinaryOp::Add => checked(&|a, b| a + b),
        BinaryOp::Sub => checked(&|a, b| a - b),
        BinaryOp::Mul => checked(&|a, b| a * b),
        BinaryOp::Shl => amount.and_then(|amount| checked(&|a, _| a << amount)),
        BinaryOp::LShr | BinaryOp::AShr => {
            unless_inexact(&x - (&x >> amount? << amount?), &x >> amount?)
        }
        _ if y == BigInt::ZERO => None,
        BinaryOp::UDiv | BinaryOp::SDiv => unless_inexact(&x % &y, x / y),
        _ => Some(x % y),
    }
}
