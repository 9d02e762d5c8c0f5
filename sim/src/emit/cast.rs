//! Conversions between integers and floats.

use std::ops::Range;

use amdsim_ir::{CastOp, Flags, FloatKind};
use num_bigint::Sign;
use smallvec::smallvec;

use super::emitter::Emitter;
use super::float_range::Tolerance;
use super::shadows::Dependence;
use super::wide::{fits, width};
use crate::emit::{Lowered, Regs, Unsupported};
use crate::machine::code::{Reg, by_word};
use crate::number::float::{
    Real, to_f64, {self},
};
use crate::number::fused::Fused;
use crate::number::half_float;
use crate::number::int::Int;
use crate::number::{Scalar, Signedness, Word, limbs, signed};

impl Emitter<'_> {
    /// Truncates or extends an integer, under the flags `nuw`, `nsw` and `nneg`.
    pub(crate) fn resize(
        &mut self,
        regs: &[Reg],
        to: &[Scalar],
        signedness: Signedness,
        flags: Flags,
    ) -> Regs {
        let bits: u32 = to.iter().map(|scalar| scalar.bits()).sum();
        let is_signed = signedness.is_signed() && bits > width(regs);
        let [nuw, nsw, nneg] =
            [Flags::NUW, Flags::NSW, Flags::NNEG].map(|flag| flags.contains(flag));
        if !(is_signed || nuw || nsw || nneg) {
            return self.bitcast(regs, to, to.len());
        }
        let (&[reg], &[scalar]) = (regs, to) else {
            return self.big(to, &[regs], move |x| {
                let value = x[0].signed();
                let is_poison = nuw && !fits(&x[0].unsigned, bits, Signedness::Unsigned)
                    || nsw && !fits(&value, bits, Signedness::Signed)
                    || nneg && value.sign() == Sign::Minus;
                (!is_poison).then(|| if is_signed { value } else { x[0].unsigned.clone() })
            });
        };
        smallvec![by_word!(
            reg,
            I => by_word!(
                scalar,
                O => {
                    let from = Int::<I>::new(reg.bits());
                    let to = Int::<O>::new(bits);
                    let keep = move |[a]: [I; 1]| O::of(a.get()) & to.mask;
                    if is_signed {
                        let from = Int::<O>::new(reg.bits());
                        self.map(scalar, [reg], Dependence::Bits(1), move |[a]: [I; 1]| {
                            from.extend(O::of(a.get())) & to.mask
                        })
                    } else if nneg {
                        let sign = (|[a]: [I; 1]| a, from.sign);
                        self.map_screened(
                            scalar,
                            [reg],
                            Dependence::Bits(1),
                            keep,
                            sign,
                            move |[a]| from.is_negative(a),
                        )
                    } else {
                        let to = Int::<I>::new(bits.min(reg.bits()));
                        let loses = move |[a]: [I; 1]| {
                            nuw & (a > to.mask) | nsw & (to.extend(a & to.mask) & from.mask != a)
                        };
                        self.map_or_poison(scalar, [reg], Dependence::Bits(1), keep, loses)
                    }
                }
            )
        )]
    }

    /// One element of a conversion from or to a float.
    pub(crate) fn convert(
        &mut self,
        op: CastOp,
        flags: Flags,
        regs: &[Reg],
        to: &[Scalar],
    ) -> Lowered {
        let signedness = match op {
            CastOp::FpToSi | CastOp::SiToFp => Signedness::Signed,
            _ => Signedness::Unsigned,
        };
        Ok(match (op, regs[0].scalar.format(), to[0].format()) {
            (CastOp::FpExt | CastOp::FpTrunc, Some(from), Some(to)) => {
                smallvec![self.reformat(regs[0], from, to, flags)]
            }
            (CastOp::FpToSi | CastOp::FpToUi, Some(from), _) => {
                self.float_to_integer(regs[0], from, to, signedness)
            }
            (CastOp::SiToFp | CastOp::UiToFp, _, Some(to)) => {
                let regs = if flags.contains(Flags::NNEG) {
                    self.resize(regs, &limbs(width(regs)), Signedness::Unsigned, Flags::NNEG)
                } else {
                    regs.into()
                };
                smallvec![self.integer_to_float(&regs, to, signedness)]
            }
            _ => {
                return Err(Unsupported::new("conversions of floats of more than 64 bits"));
            }
        })
    }

    fn reformat(&mut self, reg: Reg, from: FloatKind, to: FloatKind, flags: Flags) -> Reg {
        let tolerance = if to.bits() < from.bits() {
            Tolerance::contractible(flags, 0.0).of(|x| Fused::product(x[0], 1.0))
        } else {
            Tolerance::exact(flags)
        };
        let scalar = Scalar::Float(to);
        self.float_op([reg], tolerance, |e, ins, dependence| match (from, to) {
            (FloatKind::Float, FloatKind::Double) => {
                e.map(scalar, ins, dependence, |[a]: [u32; 1]| f64::from(f32::from_bits(a)).bits())
            }
            (FloatKind::Double, FloatKind::Float) => {
                e.map(scalar, ins, dependence, |[a]: [u64; 1]| (f64::from_bits(a) as f32).bits())
            }
            (FloatKind::Half, FloatKind::Float) => {
                e.map(scalar, ins, dependence, |[a]: [u32; 1]| half_float::widen(a).bits())
            }
            (FloatKind::Float, FloatKind::Half) => {
                e.map(scalar, ins, dependence, |[a]: [u32; 1]| {
                    half_float::narrow(f32::from_bits(a))
                })
            }
            _ => e.map_f64(scalar, ins, dependence, |[a]| a),
        })
    }

    fn float_to_integer(
        &mut self,
        reg: Reg,
        from: FloatKind,
        to: &[Scalar],
        signedness: Signedness,
    ) -> Regs {
        let is_signed = signedness.is_signed();
        let bits: u32 = to.iter().map(|scalar| scalar.bits()).sum();
        let limit = 2f64.powi((bits - u32::from(is_signed)) as i32);
        let range = if is_signed { -limit } else { 0.0 }..limit;
        let dependence = Dependence::Float(Tolerance::exact(Flags::empty()));
        match *to {
            [scalar] if from == FloatKind::Float => {
                let widen = |a: u32| f64::from(f32::from_bits(a));
                smallvec![self.truncate(reg, widen, scalar, range, dependence)]
            }
            [scalar] if from == FloatKind::Double => {
                smallvec![self.truncate(reg, f64::from_bits, scalar, range, dependence)]
            }
            [scalar] => smallvec![self.map_bits(scalar, &[reg], dependence, move |x| {
                let value = to_f64(from, x[0]).trunc();
                range.contains(&value).then_some(value as i128 as u64)
            })],
            _ => self.big(to, &[&[reg]], move |x| {
                let value = to_f64(from, u64::try_from(&x[0].unsigned).ok()?).trunc();
                float::whole_part(value).filter(|_| range.contains(&value))
            }),
        }
    }

    /// The whole part of the float that `widen` reads from `reg`, which is poison outside `range`.
    fn truncate<I: Word>(
        &mut self,
        reg: Reg,
        widen: impl Fn(I) -> f64 + Copy + Send + Sync + 'static,
        to: Scalar,
        range: Range<f64>,
        dependence: Dependence,
    ) -> Reg {
        let mask = to.mask();
        let Range { start, end } = range;
        let is_poison = move |[a]: [I; 1]| !((widen(a).trunc() >= start) & (widen(a) < end));
        if to.is_wide() {
            return self.map_active(to, [reg], dependence, move |[a]| {
                let bits = if start < 0.0 { widen(a) as i64 as u64 } else { widen(a) as u64 };
                (bits & mask, is_poison([a]))
            });
        }
        // Adding 1.5 * 2^52 leaves a small integer in the low bits, which vectorises.
        let value =
            move |[a]: [I; 1]| ((widen(a).trunc() + 1.5 * 2f64.powi(52)).to_bits() & mask) as u32;
        self.map_or_poison(to, [reg], dependence, value, is_poison)
    }

    fn integer_to_float(&mut self, regs: &[Reg], to: FloatKind, signedness: Signedness) -> Reg {
        let is_signed = signedness.is_signed();
        let scalar = Scalar::Float(to);
        let bits = width(regs);
        let int = Int::<u32>::new(bits.min(32));
        match (bits <= 32, to, is_signed) {
            (true, FloatKind::Float, true) => {
                self.map(scalar, [regs[0]], Dependence::Mix, move |[a]| {
                    (int.extend(a) as i32 as f32).to_bits()
                })
            }
            (true, FloatKind::Float, false) => {
                self.map(scalar, [regs[0]], Dependence::Mix, |[a]: [u32; 1]| (a as f32).to_bits())
            }
            (true, FloatKind::Double, true) => {
                self.map(scalar, [regs[0]], Dependence::Mix, move |[a]| {
                    f64::from(int.extend(a) as i32).to_bits()
                })
            }
            (true, FloatKind::Double, false) => {
                self.map(scalar, [regs[0]], Dependence::Mix, |[a]: [u32; 1]| f64::from(a).to_bits())
            }
            (false, FloatKind::Float, _) if bits == 64 => {
                self.map_active(scalar, [regs[0]], Dependence::Mix, move |[a]: [u64; 1]| {
                    ((if is_signed { a as i64 as f32 } else { a as f32 }).to_bits(), false)
                })
            }
            (false, FloatKind::Double, _) if bits == 64 => {
                self.map_active(scalar, [regs[0]], Dependence::Mix, move |[a]: [u64; 1]| {
                    ((if is_signed { a as i64 as f64 } else { a as f64 }).to_bits(), false)
                })
            }
            _ if bits > 128 => self.big(&[scalar], &[regs], move |x| {
                let value = if is_signed { x[0].signed() } else { x[0].unsigned.clone() };
                Some(float::from_big(to, &value).into())
            })[0],
            _ => self.map_bits(scalar, regs, Dependence::Mix, move |x| {
                let unsigned = x.iter().rev().fold(0, |all, &limb| all << 64 | u128::from(limb));
                let is_negative = is_signed && signed(x[x.len() - 1], (bits - 1) % 64 + 1) < 0;
                let magnitude = if is_negative {
                    unsigned.wrapping_neg() & u128::MAX >> (128 - bits)
                } else {
                    unsigned
                };
                Some(float::from_int(to, is_negative, magnitude))
            }),
        }
    }
}
