//! Integer arithmetic and comparisons of up to 64 bits.

use amdsim_ir::{BinaryOp, Flags, IntPredicate};
use smallvec::smallvec;

use super::emitter::Emitter;
use super::shadows::Dependence;
use crate::emit::Regs;
use crate::machine::code::{Reg, by_word};
use crate::machine::wave::{LANES, Mask, Slot, all_if, lanes_where};
use crate::number::int::Int;
use crate::number::{Scalar, Signedness, Word, low_bits};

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
        // The commonest operations fill their word, so that they need no mask.
        let is_bare = flags.is_empty() && scalar.bits() == W::BITS;
        match op {
            BinaryOp::Add if is_bare => {
                self.map(scalar, ins, Dependence::Mix, |[a, b]: [W; 2]| a.plus(b))
            }
            BinaryOp::Mul if is_bare => {
                self.map(scalar, ins, Dependence::Mix, |[a, b]: [W; 2]| a.times(b))
            }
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
                // Factors of under half the width cannot overflow. Signed ones are moved up first.
                let half = (scalar.bits() - 1) / 2;
                let moves_up = !nuw && scalar.bits().is_multiple_of(2);
                let bias = W::of(u64::from(moves_up) << half);
                let small = W::of(low_bits(half + u32::from(moves_up)));
                let large = (move |[a, b]: [W; 2]| a.plus(bias) | b.plus(bias), int.mask & !small);
                self.map_screened(
                    scalar,
                    ins,
                    Dependence::Mix,
                    move |[a, b]| int.mul(a, b),
                    large,
                    is_poison,
                )
            }
            BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem => {
                self.divide::<W>(op, flags, ins)
            }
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

    /// One element of `icmp`.
    pub(crate) fn compare(
        &mut self,
        predicate: IntPredicate,
        flags: Flags,
        a: &[Reg],
        b: &[Reg],
    ) -> Reg {
        let (&[a], &[b]) = (a, b) else { return self.wide_compare(predicate, flags, a, b) };
        by_word!(a, W => self.compare_words::<W>(predicate, flags, [a, b]))
    }

    fn compare_words<W: Word>(
        &mut self,
        predicate: IntPredicate,
        flags: Flags,
        ins: [Reg; 2],
    ) -> Reg {
        let (test, ins) = Comparison::<W>::new(predicate, flags, ins);
        let negate = u32::from(test.negates);
        let equal = move |[a, b]: [W; 2]| u32::from(a == b) ^ negate;
        let less = move |[a, b]: [W; 2]| u32::from(test.is_less(a, b)) ^ negate;
        let differ = move |[a, b]: [W; 2]| test.is_poison(a, b);
        let signs = (|[a, b]: [W; 2]| a ^ b, test.same_bits);
        match (test.is_equality, flags.contains(Flags::SAMESIGN)) {
            (true, false) => self.map(Scalar::BOOL, ins, Dependence::Mix, equal),
            (true, true) => {
                self.map_screened(Scalar::BOOL, ins, Dependence::Mix, equal, signs, differ)
            }
            (false, false) => self.map(Scalar::BOOL, ins, Dependence::Mix, less),
            (false, true) => {
                self.map_screened(Scalar::BOOL, ins, Dependence::Mix, less, signs, differ)
            }
        }
    }
}

/// An `icmp`, as "equal" or "less", or the opposite of one.
#[derive(Clone, Copy)]
pub(crate) struct Comparison<W> {
    is_equality: bool,
    negates: bool,
    /// Flipping these makes the order that of signed words, the only one that vectors have.
    flipped_bits: W,
    /// The sign bit, under `samesign`.
    same_bits: W,
}

impl<W: Word> Comparison<W> {
    /// The comparison, and its operands in the order in which it takes them.
    pub(crate) fn new(predicate: IntPredicate, flags: Flags, [a, b]: [Reg; 2]) -> (Self, [Reg; 2]) {
        use IntPredicate::*;
        let sign_if = |condition| if condition { Int::<W>::new(a.bits()).sign } else { W::ZERO };
        let comparison = Self {
            is_equality: matches!(predicate, Eq | Ne),
            negates: matches!(predicate, Ne | Uge | Ule | Sge | Sle),
            flipped_bits: sign_if(matches!(predicate, Sgt | Sge | Slt | Sle))
                ^ Int::<W>::new(W::BITS).sign,
            same_bits: sign_if(flags.contains(Flags::SAMESIGN)),
        };
        (comparison, if matches!(predicate, Ugt | Ule | Sgt | Sle) { [b, a] } else { [a, b] })
    }

    #[inline(always)]
    fn is_less(self, a: W, b: W) -> bool {
        (a ^ self.flipped_bits).is_less_signed(b ^ self.flipped_bits)
    }

    #[inline(always)]
    fn is_poison(self, a: W, b: W) -> bool {
        (a ^ b) & self.same_bits != W::ZERO
    }

    /// The lanes of `exec` in which it holds, unless the result is more than a bit in any of them.
    #[inline(always)]
    pub(crate) fn lanes(self, [left, right]: [&Slot; 2], exec: Mask) -> Option<Mask> {
        if (left.shadow.unclean() | right.shadow.unclean()) & exec != 0 {
            return None;
        }
        let a = left.plane::<W>();
        let b = right.plane::<W>();
        let (holds, poison) = if left.shadow.is_uniform && right.shadow.is_uniform {
            let holds = if self.is_equality { a[0] == b[0] } else { self.is_less(a[0], b[0]) };
            (all_if(holds), all_if(self.is_poison(a[0], b[0])))
        } else {
            let holds = if self.is_equality {
                lanes_where(|lane| a[lane] == b[lane])
            } else {
                lanes_where(|lane| self.is_less(a[lane], b[lane]))
            };
            let differing = || (0..LANES).fold(W::ZERO, |all, lane| all | a[lane] ^ b[lane]);
            let may_be_poison =
                self.same_bits != W::ZERO && differing() & self.same_bits != W::ZERO;
            (
                holds,
                if may_be_poison {
                    lanes_where(|lane| self.is_poison(a[lane], b[lane]))
                } else {
                    0
                },
            )
        };
        (poison & exec == 0).then_some((holds ^ all_if(self.negates)) & exec)
    }
}
