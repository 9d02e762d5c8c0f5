//! Integer arithmetic and comparisons of up to 64 bits.

use amdsim_ir::{BinaryOp, Flags, IntPredicate};
use smallvec::smallvec;

use super::emitter::Emitter;
use super::shadows::Dependence;
use crate::emit::Regs;
use crate::machine::code::{Instr, Reg, by_word};
use crate::machine::wave::lanes;
use crate::machine::{Machine, Step};
use crate::number::int::Int;
use crate::number::{Scalar, Signedness, Word, low_bits};
use crate::outcome::FaultKind;

/// Whether the operation is undefined for some operands.
pub(crate) fn can_trap(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
}

/// A function of two lanes that an instruction can keep.
trait Binary<W, T>: Fn([W; 2]) -> T + Copy + Send + Sync + 'static {}
impl<W, T, F: Fn([W; 2]) -> T + Copy + Send + Sync + 'static> Binary<W, T> for F {}

impl Emitter<'_> {
    /// One element of an integer operation.
    pub(crate) fn integer_binary(
        &mut self,
        op: BinaryOp,
        flags: Flags,
        a: &[Reg],
        b: &[Reg],
    ) -> Regs {
        if can_trap(op) {
            let signedness = match op {
                BinaryOp::SDiv | BinaryOp::SRem => Signedness::Signed,
                _ => Signedness::Unsigned,
            };
            self.check_division(signedness, a, b);
        }
        match (a, b) {
            (&[a], &[b]) => smallvec![by_word!(a, W => self.word_binary::<W>(op, flags, [a, b]))],
            _ => self.wide_binary(op, flags, a, b),
        }
    }

    /// An operation with no flags on one register each.
    pub(crate) fn binary(&mut self, op: BinaryOp, a: Reg, b: Reg) -> Reg {
        self.integer_binary(op, Flags::empty(), &[a], &[b])[0]
    }

    fn word_binary<W: Word>(&mut self, op: BinaryOp, flags: Flags, ins: [Reg; 2]) -> Reg {
        let scalar = ins[0].scalar;
        let int = Int::<W>::new(ins[0].bits());
        let is_exact = flags.contains(Flags::EXACT);
        match op {
            BinaryOp::Add => self.wrapping(
                ins,
                flags,
                move |[a, b]| int.add(a, b),
                move |[a, b]| int.add_wraps(a, b),
                move |[a, b]| int.add_overflow(a, b),
            ),
            BinaryOp::Sub => self.wrapping(
                ins,
                flags,
                move |[a, b]| int.sub(a, b),
                move |[a, b]| a < b,
                move |[a, b]| int.sub_overflow(a, b),
            ),
            BinaryOp::Mul if flags.is_empty() => {
                self.map(scalar, ins, Dependence::Mix, move |[a, b]| int.mul(a, b))
            }
            BinaryOp::Mul => {
                let nuw = flags.contains(Flags::NUW);
                let nsw = flags.contains(Flags::NSW);
                let is_poison =
                    move |[a, b]: [W; 2]| nuw & int.mul_wraps(a, b) | nsw & int.mul_overflows(a, b);
                // Factors of under half the width cannot overflow.
                let large = (|[a, b]: [W; 2]| a | b, !W::of(low_bits((scalar.bits() - 1) / 2)));
                self.map_screened(
                    scalar,
                    ins,
                    Dependence::Mix,
                    move |[a, b]| int.mul(a, b),
                    large,
                    is_poison,
                )
            }
            BinaryOp::UDiv => {
                let is_poison = move |[a, b]: [W; 2]| is_exact && int.urem(a, b) != W::ZERO;
                self.map_or_poison(
                    scalar,
                    ins,
                    Dependence::Mix,
                    move |[a, b]| int.udiv(a, b),
                    is_poison,
                )
            }
            BinaryOp::SDiv => {
                let is_poison = move |[a, b]: [W; 2]| is_exact && int.srem(a, b) != W::ZERO;
                self.map_or_poison(
                    scalar,
                    ins,
                    Dependence::Mix,
                    move |[a, b]| int.sdiv(a, b),
                    is_poison,
                )
            }
            BinaryOp::URem => self.map(scalar, ins, Dependence::Mix, move |[a, b]| int.urem(a, b)),
            BinaryOp::SRem => self.map(scalar, ins, Dependence::Mix, move |[a, b]| int.srem(a, b)),
            BinaryOp::Shl => {
                let nuw = flags.contains(Flags::NUW);
                let nsw = flags.contains(Flags::NSW);
                let loses = move |[a, b]: [W; 2]| {
                    nuw & (int.shl(a, b).right(b) != a) | nsw & (int.ashr(int.shl(a, b), b) != a)
                };
                self.shift(ins, move |[a, b]| int.shl(a, b), (nuw || nsw).then_some(loses))
            }
            BinaryOp::LShr | BinaryOp::AShr => {
                let loses = is_exact.then_some(|[a, b]: [W; 2]| a.right(b).left(b) != a);
                match op {
                    BinaryOp::LShr => self.shift(ins, |[a, b]: [W; 2]| a.right(b), loses),
                    _ => self.shift(ins, move |[a, b]| int.ashr(a, b), loses),
                }
            }
            BinaryOp::And => self.map(scalar, ins, Dependence::Bits(2), |[a, b]: [W; 2]| a & b),
            BinaryOp::Or if flags.contains(Flags::DISJOINT) => self.map_or_poison(
                scalar,
                ins,
                Dependence::Bits(2),
                |[a, b]: [W; 2]| a | b,
                |[a, b]| a & b != W::ZERO,
            ),
            BinaryOp::Or => self.map(scalar, ins, Dependence::Bits(2), |[a, b]: [W; 2]| a | b),
            _ => self.map(scalar, ins, Dependence::Bits(2), |[a, b]: [W; 2]| a ^ b),
        }
    }

    /// A sum or difference. The sign bit of `overflow` says whether it overflows.
    fn wrapping<W: Word>(
        &mut self,
        ins: [Reg; 2],
        flags: Flags,
        value: impl Binary<W, W>,
        wraps: impl Binary<W, bool>,
        overflow: impl Binary<W, W>,
    ) -> Reg {
        let scalar = ins[0].scalar;
        let int = Int::<W>::new(ins[0].bits());
        let overflows = move |x| int.is_negative(overflow(x));
        match (flags.contains(Flags::NUW), flags.contains(Flags::NSW)) {
            (false, false) => self.map(scalar, ins, Dependence::Mix, value),
            (false, true) => self.map_screened(
                scalar,
                ins,
                Dependence::Mix,
                value,
                (overflow, int.sign),
                overflows,
            ),
            (true, nsw) => {
                let negative = (move |x: [W; 2]| x[0] | x[1] | value(x), int.sign);
                let is_poison = move |x| wraps(x) | nsw & overflows(x);
                self.map_screened(scalar, ins, Dependence::Mix, value, negative, is_poison)
            }
        }
    }

    fn shift<W: Word>(
        &mut self,
        ins: [Reg; 2],
        value: impl Binary<W, W>,
        loses: Option<impl Binary<W, bool>>,
    ) -> Reg {
        let scalar = ins[0].scalar;
        let bits = W::of(ins[0].bits().into());
        let dependence = Dependence::Bits(1);
        match (self.known(ins[1]).map(W::of).filter(|&amount| amount < bits), loses) {
            (Some(b), None) => self.map(scalar, [ins[0]], dependence, move |[a]| value([a, b])),
            (Some(b), Some(loses)) => self.map_or_poison(
                scalar,
                [ins[0]],
                dependence,
                move |[a]| value([a, b]),
                move |[a]| loses([a, b]),
            ),
            (None, None) => {
                self.map_or_poison(scalar, ins, dependence, value, move |[_, b]| b >= bits)
            }
            (None, Some(loses)) => self
                .map_or_poison(scalar, ins, dependence, value, move |x| (x[1] >= bits) | loses(x)),
        }
    }

    fn check_division(&mut self, signedness: Signedness, dividend: &[Reg], divisor: &[Reg]) {
        let is_signed = signedness.is_signed();
        let is_safe = |bits| bits != 0 && (!is_signed || bits != divisor[0].scalar.mask());
        if !self.known(divisor[0]).is_some_and(is_safe) {
            self.emit(
                &[],
                &[dividend, divisor].concat(),
                #[inline(always)]
                move |m, instr| {
                    let regs = &m.wave.regs;
                    let low = instr.regs[instr.regs.len() / 2];
                    let minus_one =
                        if is_signed { regs.equal_to(low, low.scalar.mask()) } else { 0 };
                    let doubtful = regs.equal_to(low, 0) | minus_one | regs.shadow(low).unclean();
                    lanes(doubtful & m.wave.exec)
                        .try_for_each(|lane| check_divisor(m, instr, lane, signedness))
                },
            );
        }
    }

    /// One element of `icmp`.
    pub(crate) fn compare(
        &mut self,
        predicate: IntPredicate,
        flags: Flags,
        a: &[Reg],
        b: &[Reg],
    ) -> Reg {
        use IntPredicate::*;
        let (&[a], &[b]) = (a, b) else { return self.wide_compare(predicate, flags, a, b) };
        let ins = if matches!(predicate, Ugt | Ule | Sgt | Sle) { [b, a] } else { [a, b] };
        let negate = u32::from(matches!(predicate, Ne | Uge | Ule | Sge | Sle));
        by_word!(a, W => {
            let sign = Int::<W>::new(a.bits()).sign;
            let flip = if matches!(predicate, Sgt | Sge | Slt | Sle) { sign } else { 0 };
            let equal = move |[a, b]: [W; 2]| u32::from(a == b) ^ negate;
            let less = move |[a, b]: [W; 2]| u32::from(a ^ flip < b ^ flip) ^ negate;
            let differ = move |[a, b]: [W; 2]| (a ^ b) & sign != 0;
            let signs = (|[a, b]: [W; 2]| a ^ b, sign);
            match (matches!(predicate, Eq | Ne), flags.contains(Flags::SAMESIGN)) {
                (true, false) => self.map(Scalar::BOOL, ins, Dependence::Mix, equal),
                (true, true) => self.map_screened(Scalar::BOOL, ins, Dependence::Mix, equal, signs, differ),
                (false, false) => self.map(Scalar::BOOL, ins, Dependence::Mix, less),
                (false, true) => self.map_screened(Scalar::BOOL, ins, Dependence::Mix, less, signs, differ),
            }
        })
    }
}

#[cold]
fn check_divisor(m: &mut Machine, instr: &Instr, lane: usize, signedness: Signedness) -> Step {
    let (dividend, divisor) = instr.regs.split_at(instr.regs.len() / 2);
    let a = m.cells(dividend, lane);
    let b = m.cells(divisor, lane);
    let can_be_zero = b.iter().all(|cell| cell.bits & !cell.undef == 0);
    // An undef divisor is only wrong if it could be zero.
    for &cell in b.iter().filter(|cell| cell.undef == 0 || can_be_zero) {
        m.require_cell(instr.site, lane, cell, "the divisor")?;
    }
    let top = dividend.len() - 1;
    let least = |at: usize| if at == top { 1 << (dividend[top].bits() - 1) } else { 0 };
    let is_least =
        a.iter().enumerate().all(|(at, cell)| cell.is_defined() && cell.bits == least(at));
    let is_minus_one = b.iter().zip(divisor).all(|(cell, reg)| cell.bits == reg.scalar.mask());
    if can_be_zero {
        m.fault(FaultKind::BadDivision, instr.site, lane, "division by zero")
    } else if signedness.is_signed() && is_least && is_minus_one {
        m.fault(
            FaultKind::BadDivision,
            instr.site,
            lane,
            "division of the most negative number by -1",
        )
    } else {
        Ok(())
    }
}
