//! Integer quotients and remainders of up to 64 bits, and the check of their divisors.

use amdsim_ir::{BinaryOp, Flags};

use super::emitter::Emitter;
use super::lanewise::{Planes, by_lane};
use super::shadows::Dependence;
use crate::machine::code::{Instr, Reg};
use crate::machine::wave::{Plane, lanes};
use crate::machine::{Machine, Step};
use crate::number::int::Int;
use crate::number::reciprocal::Reciprocal;
use crate::number::{Signedness, Word};
use crate::outcome::FaultKind;

/// Up to this many active lanes are quicker to divide one by one than as a plane of dwords.
const FEW_LANES: u32 = 8;

/// One of the four operations.
#[derive(Clone, Copy)]
struct Division<W> {
    int: Int<W>,
    /// The sign bit if it is signed, and else 0.
    sign: W,
    wants_remainder: bool,
}

impl<W: Word> Division<W> {
    #[inline(always)]
    fn magnitude(self, a: W) -> W {
        self.int.negate_if(a & self.sign != W::ZERO, a)
    }

    /// The result, and the magnitude of the remainder. `quotient` divides magnitudes. A divisor of
    /// zero counts as 1; another instruction reports it.
    #[inline(always)]
    fn apply(self, [a, b]: [W; 2], quotient: impl Fn(W, W) -> W) -> (W, W) {
        let dividend = self.magnitude(a);
        let divisor = self.magnitude(b).max(W::ONE);
        let quotient = quotient(dividend, divisor);
        let remainder = dividend.minus(quotient.times(divisor));
        let (result, sign) = if self.wants_remainder { (remainder, a) } else { (quotient, a ^ b) };
        (self.int.negate_if(sign & self.sign != W::ZERO, result), remainder)
    }
}

impl Emitter<'_> {
    /// `udiv`, `sdiv`, `urem` or `srem`.
    pub(super) fn divide<W: Word>(&mut self, op: BinaryOp, flags: Flags, ins: [Reg; 2]) -> Reg {
        let int = Int::<W>::new(ins[0].bits());
        let wants_remainder = matches!(op, BinaryOp::URem | BinaryOp::SRem);
        let is_exact = flags.contains(Flags::EXACT);
        // Each closure is compiled by itself, so that the unsigned one loses its handling of signs.
        if matches!(op, BinaryOp::SDiv | BinaryOp::SRem) {
            self.map_division(ins, is_exact, move || Division {
                int,
                sign: int.sign,
                wants_remainder,
            })
        } else {
            self.map_division(ins, is_exact, move || Division {
                int,
                sign: W::ZERO,
                wants_remainder,
            })
        }
    }

    fn map_division<W: Word>(
        &mut self,
        ins: [Reg; 2],
        is_exact: bool,
        division: impl Fn() -> Division<W> + Copy + Send + Sync + 'static,
    ) -> Reg {
        let each = move |operands| {
            let (result, remainder) = division().apply(operands, W::div);
            (result, is_exact & (remainder != W::ZERO))
        };
        self.map_planes(
            ins[0].scalar,
            ins,
            Dependence::Mix,
            each,
            #[inline(always)]
            move |operands: &Planes<W, 2>, result: &mut Plane<W>| {
                let division = division();
                let [dividends, divisors] = operands.planes;
                // Vectors cannot divide 64-bit numbers.
                let is_wide = W::BITS > 32;
                if is_exact
                    || operands.exec.count_ones() <= FEW_LANES * W::BITS / 32
                    || is_wide && !operands.is_last_uniform
                {
                    return by_lane(operands, result, each);
                }
                if operands.is_last_uniform {
                    let divisor = divisors[0];
                    let divide = Reciprocal::of(division.magnitude(divisor)).for_planes();
                    for (slot, &a) in result.iter_mut().zip(dividends) {
                        *slot = division
                            .apply(
                                [a, divisor],
                                #[inline(always)]
                                |a, _| divide(a),
                            )
                            .0;
                    }
                } else {
                    for (slot, (&a, &b)) in result.iter_mut().zip(dividends.iter().zip(divisors)) {
                        *slot = division.apply([a, b], W::over).0;
                    }
                }
                0
            },
        )
    }

    /// Makes a fault of a division that is undefined.
    pub(super) fn check_division(
        &mut self,
        signedness: Signedness,
        dividend: &[Reg],
        divisor: &[Reg],
    ) {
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
