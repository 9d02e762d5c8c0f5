//! Float arithmetic, under the function's denormal mode and each instruction's flags.

use amdsim_gcn::{Denormal, DenormalMode, DenormalModes};
use amdsim_ir::{BinaryOp, Flags, FloatKind, FloatPredicate};

use super::emitter::Emitter;
use super::float_range::{Algebra, Alternative, Tolerance};
use super::shadows::Dependence;
use crate::machine::code::{Reg, by_word};
use crate::machine::wave::{any_lane, lanes_where};
use crate::number::float::{
    Real, from_f64, to_f64, {self},
};
use crate::number::fused::Fused;
use crate::number::half_float::{narrow, widen};
use crate::number::{Scalar, Word};

/// The error of a division by an approximate reciprocal.
const RECIPROCAL_ULPS: f64 = 3.0;

/// How a function treats floats.
#[derive(Clone, Copy, Default)]
pub(crate) struct FloatMode {
    pub(crate) denormals: DenormalModes,
    /// The flags that its attributes stand for.
    pub(crate) flags: Flags,
    /// Whether the kernel may change its `MODE` register, which then decides in place of these.
    pub(crate) may_change: bool,
}

impl FloatMode {
    /// The mode by which values of `format` may be flushed. Hardware works on `bfloat` as `float`.
    pub(crate) fn allowed(&self, format: FloatKind) -> DenormalMode {
        let own = self.denormals.for_kind(format);
        let keeps = own.input == Denormal::Ieee && own.output == Denormal::Ieee;
        if format == FloatKind::Bfloat && keeps { self.denormals.float } else { own }
    }
}

/// A float operation whose `$body` vectorises at `f32` and `f64`. Narrower formats go through one
/// of these, so it must be one that rounding twice does not change.
macro_rules! real_op {
    ($e:expr, $ins:expr, $tolerance:expr, |$args:pat_param| $body:expr) => {
        $e.float_op($ins, $tolerance, |e, ins, dependence| match ins[0].scalar.format() {
            Some(amdsim_ir::FloatKind::Float) => {
                e.map_real::<f32, _>(ins, dependence, move |$args| $body)
            }
            Some(amdsim_ir::FloatKind::Double) => {
                e.map_real::<f64, _>(ins, dependence, move |$args| $body)
            }
            Some(amdsim_ir::FloatKind::Half) => e.map_half(ins, dependence, move |$args| $body),
            _ => e.map_f64(ins[0].scalar, ins, dependence, move |$args| $body),
        })
    };
}

pub(crate) use real_op;

impl Emitter<'_> {
    /// Puts denormal flushing and the poison of `nnan` and `ninf` around the instruction that `op`
    /// emits, which must give a new register. Operands and result need not all be floats.
    pub(crate) fn float_op<const N: usize>(
        &mut self,
        ins: [Reg; N],
        mut tolerance: Tolerance,
        op: impl FnOnce(&mut Self, [Reg; N], Dependence) -> Reg,
    ) -> Reg {
        let flags = tolerance.flags;
        let flushes = tolerance.flushes;
        let moves_bits = tolerance.moves_bits;
        tolerance.flags |= self.floats.flags;
        if self.floats.may_change && !flushes && !moves_bits {
            let operands = ins.map(|reg| self.operand_in_mode(reg));
            let unrounded = tolerance.unrounded;
            let nearest = op(self, operands, Dependence::Float(tolerance));
            let out = self.result_in_mode(nearest, &operands, unrounded);
            self.forbid_specials(out, &ins, flags);
            return out;
        }
        let flush = |e: &mut Self, reg: Reg, side: fn(DenormalMode) -> Denormal| match reg
            .scalar
            .format()
        {
            Some(_) if flushes => e.flush(reg, Denormal::PreserveSign),
            Some(format) if !moves_bits => e.flush(reg, side(e.floats.allowed(format))),
            _ => reg,
        };
        let flushed = ins.map(|reg| flush(self, reg, |mode| mode.input));
        let out = op(self, flushed, Dependence::Float(tolerance));
        let out = flush(self, out, |mode| mode.output);
        self.forbid_specials(out, &ins, flags);
        out
    }

    /// A float operation that is worked out in `f64`, lane by lane, and rounded to `scalar`.
    pub(crate) fn real<const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        tolerance: Tolerance,
        value: impl Fn([f64; N]) -> f64 + Send + Sync + 'static,
    ) -> Reg {
        self.float_op(ins, tolerance, |e, ins, dependence| {
            e.map_f64(scalar, ins, dependence, value)
        })
    }

    /// The instruction of [`real`](Self::real) alone. An integer operand counts as signed.
    pub(crate) fn map_f64<const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([f64; N]) -> f64 + Send + Sync + 'static,
    ) -> Reg {
        let scalars = ins.map(|reg| reg.scalar);
        let format = scalar.format().unwrap_or(FloatKind::Double);
        self.map_bits(
            scalar,
            &ins,
            dependence,
            #[inline(always)]
            move |bits| {
                let mut operands = [0.0; N];
                for (at, operand) in operands.iter_mut().enumerate() {
                    *operand = match scalars[at] {
                        Scalar::Float(format) => to_f64(format, bits[at]),
                        other => crate::number::signed(bits[at], other.bits()) as f64,
                    };
                }
                Some(from_f64(format, value(operands)))
            },
        )
    }

    /// [`map`](Self::map) on floats of the host's type `R`.
    pub(crate) fn map_real<R: Real, const N: usize>(
        &mut self,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([R; N]) -> R + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map(
            ins[0].scalar,
            ins,
            dependence,
            #[inline(always)]
            move |bits: [R::Bits; N]| {
                let mut reals = [R::of(bits[0]); N];
                reals.iter_mut().zip(bits).for_each(|(real, bits)| *real = R::of(bits));
                value(reals).bits()
            },
        )
    }

    /// [`map`](Self::map) on halves, which `value` gets as floats.
    pub(crate) fn map_half<const N: usize>(
        &mut self,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([f32; N]) -> f32 + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map(
            ins[0].scalar,
            ins,
            dependence,
            #[inline(always)]
            move |bits: [u32; N]| {
                let mut floats = [0.0; N];
                floats.iter_mut().zip(bits).for_each(|(float, bits)| *float = widen(bits));
                narrow(value(floats))
            },
        )
    }

    /// Makes a denormal zero. Passes may keep it instead, as when they drop a product with 1.
    pub(crate) fn flush(&mut self, reg: Reg, mode: Denormal) -> Reg {
        self.flush_or_keep(reg, mode, vec![|_, x| x[0], |format, x| float::flushed(format, x[0])])
    }

    /// Makes a denormal zero, as it must be unless the mode is only known at run time.
    pub(crate) fn must_flush(&mut self, reg: Reg, mode: Denormal) -> Reg {
        if mode == Denormal::Dynamic {
            self.flush(reg, mode)
        } else {
            self.flush_or_keep(reg, mode, Vec::new())
        }
    }

    fn flush_or_keep(&mut self, reg: Reg, mode: Denormal, others: Vec<Alternative>) -> Reg {
        let Some(format) = reg.scalar.format() else { return reg };
        if mode == Denormal::Ieee
            || self.known(reg).is_some_and(|bits| !float::is_denormal(format, bits))
        {
            return reg;
        }
        let mut tolerance = Tolerance::bitwise(Flags::empty());
        tolerance.others = others;
        by_word!(
            reg,
            W => {
                let exponent = W::of(float::infinity(format));
                let sign = W::of(float::sign_bit(format));
                let kept = match mode {
                    Denormal::PreserveSign => sign,
                    Denormal::PositiveZero => 0,
                    _ => W::MAX,
                };
                let value =
                    move |[a]: [W; 1]| if (a & exponent == 0) & (a != sign) { a & kept } else { a };
                self.map(reg.scalar, [reg], Dependence::Float(tolerance), value)
            }
        )
    }

    /// Makes `out` poison, in place, where it or one of `ins` is what `nnan` or `ninf` rules out.
    fn forbid_specials(&mut self, out: Reg, ins: &[Reg], flags: Flags) {
        if !flags.intersects(Flags::NNAN | Flags::NINF) {
            return;
        }
        let no_nan = flags.contains(Flags::NNAN);
        let no_infinity = flags.contains(Flags::NINF);
        self.emit(
            &[out],
            ins,
            #[inline(always)]
            move |m, instr| {
                let regs = &mut m.wave.regs;
                let mut made = 0;
                for &reg in &instr.regs {
                    let Some(format) = reg.scalar.format() else { continue };
                    by_word!(
                        reg,
                        W => {
                            let plane = regs.plane::<W>(reg);
                            let infinity = W::of(float::infinity(format));
                            let magnitude = !W::of(float::sign_bit(format));
                            if any_lane::<W>(|lane| plane[lane] & infinity == infinity) {
                                let nans = lanes_where(|lane| plane[lane] & magnitude > infinity);
                                let infinities =
                                    lanes_where(|lane| plane[lane] & magnitude == infinity);
                                made |= if no_nan { nans } else { 0 }
                                    | if no_infinity { infinities } else { 0 };
                            }
                        }
                    );
                }
                regs.add_poison(instr.regs[0], made & m.wave.exec, instr.site);
                Ok(())
            },
        );
    }

    /// The result of a `phi` or `select` with these flags.
    pub(crate) fn pass_float(&mut self, reg: Reg, flags: Flags) -> Reg {
        if reg.scalar.format().is_none()
            || !flags.intersects(Flags::NNAN | Flags::NINF | Flags::NSZ)
        {
            return reg;
        }
        self.flip_bits(reg, flags, 0)
    }

    /// `fneg`.
    pub(crate) fn negate(&mut self, reg: Reg, flags: Flags) -> Reg {
        self.flip_bits(reg, flags, 1 << (reg.bits() - 1))
    }

    fn flip_bits(&mut self, reg: Reg, flags: Flags, bits: u64) -> Reg {
        self.float_op([reg], Tolerance::bitwise(flags), |e, ins, dependence| {
            by_word!(
                reg,
                W => e.map(reg.scalar, ins, dependence, move |[a]: [W; 1]| a ^ W::of(bits))
            )
        })
    }

    /// One element of a float operation. `ulps` is what `!fpmath` allows.
    pub(crate) fn float_binary(
        &mut self,
        op: BinaryOp,
        flags: Flags,
        ulps: f64,
        ins: [Reg; 2],
    ) -> Reg {
        let plain = Tolerance { ulps, ..Tolerance::exact(flags) };
        let sum = plain.clone().regrouping(Algebra::Sum);
        let mut tolerance = Tolerance::contractible(flags, ulps).regrouping(Algebra::Product);
        let allowed = flags | self.floats.flags;
        match op {
            BinaryOp::FAdd => {
                real_op!(self, ins, sum.of(|x| Fused::sum(x[0], x[1])), |[a, b]| a + b)
            }
            BinaryOp::FSub => {
                real_op!(self, ins, sum.of(|x| Fused::sum(x[0], -x[1])), |[a, b]| a - b)
            }
            BinaryOp::FMul => {
                real_op!(self, ins, tolerance.of(|x| Fused::product(x[0], x[1])), |[a, b]| a * b)
            }
            BinaryOp::FDiv => {
                tolerance.algebra = Algebra::Quotient;
                if allowed.intersects(Flags::ARCP | Flags::AFN) {
                    tolerance.ulps = tolerance.ulps.max(RECIPROCAL_ULPS);
                    tolerance.others.push(|format, x| x[0] * float::rounded(format, 1.0 / x[1]));
                }
                // Selection takes the bare reciprocal under these flags too, and hands `ninf` on to it.
                let is_estimated =
                    allowed.contains(Flags::ARCP | Flags::NINF) && self.judges_machine_code;
                if is_estimated {
                    tolerance.others.push(|format, x| {
                        match float::rounded(format, 1.0 / float::flushed(format, x[1])) {
                            overflow if overflow.is_infinite() => overflow,
                            _ => x[0] / x[1],
                        }
                    });
                }
                // A reciprocal is a result like any other, which the function's mode may flush.
                let flushes = ins[0]
                    .scalar
                    .format()
                    .is_some_and(|format| self.floats.allowed(format).output != Denormal::Ieee);
                if allowed.contains(Flags::AFN)
                    || is_estimated
                    || allowed.contains(Flags::ARCP) && flushes
                {
                    tolerance.others.push(|format, x| {
                        let reciprocal = float::rounded(format, 1.0 / float::flushed(format, x[1]));
                        x[0] * float::flushed(format, reciprocal)
                    });
                }
                let is_double = ins[0].scalar == Scalar::Float(FloatKind::Double);
                if allowed.contains(Flags::AFN) && is_double && self.judges_machine_code {
                    // llc refines an approximate reciprocal, in steps that make a NaN of any infinity.
                    tolerance.others.push(|_, x| {
                        let steps = [x[0], x[1], 1.0 / x[1], x[0] / x[1]];
                        if steps.iter().all(|step| step.is_finite()) {
                            x[0] / x[1]
                        } else {
                            f64::NAN
                        }
                    });
                }
                real_op!(self, ins, tolerance, |[a, b]| a / b)
            }
            _ => {
                // An approximate remainder is the difference of two large numbers: it has no bound.
                let is_unbounded = allowed.intersects(Flags::AFN | Flags::REASSOC);
                let tolerance = Tolerance { is_unbounded, monotone: false, ..plain };
                self.real(ins[0].scalar, ins, tolerance, |[a, b]| libm::fmod(a, b))
            }
        }
    }

    /// One element of `fcmp`.
    pub(crate) fn float_compare(
        &mut self,
        predicate: FloatPredicate,
        flags: Flags,
        ins: [Reg; 2],
    ) -> Reg {
        // In LLVM's numbering the bits of a predicate stand for equal, greater, less and unordered.
        let accepted = predicate as u32;
        // LLVM's folder does not always flush a constant.
        let ins = ins.map(|reg| match reg.scalar.format() {
            Some(format) if self.known(reg).is_none() && format != FloatKind::Bfloat => {
                self.must_flush(reg, self.floats.denormals.for_kind(format).input)
            }
            Some(format) => self.flush(reg, self.floats.allowed(format).input),
            None => reg,
        });
        let denormals = std::mem::take(&mut self.floats.denormals);
        let holds = self.float_op(ins, Tolerance::exact(flags), |e, ins, dependence| {
            match ins[0].scalar.format() {
                Some(FloatKind::Float) => e.compare_reals::<f32>(accepted, ins, dependence),
                Some(FloatKind::Double) => e.compare_reals::<f64>(accepted, ins, dependence),
                Some(FloatKind::Half) => {
                    e.map(Scalar::BOOL, ins, dependence, move |[a, b]: [u32; 2]| {
                        holds(accepted, widen(a), widen(b))
                    })
                }
                _ => e.map_bits(Scalar::BOOL, &ins, dependence, move |x| {
                    let [a, b] = [x[0], x[1]].map(|bits| to_f64(FloatKind::Bfloat, bits));
                    Some(holds(accepted, a, b).into())
                }),
            }
        });
        self.floats.denormals = denormals;
        holds
    }

    fn compare_reals<R: Real>(
        &mut self,
        accepted: u32,
        ins: [Reg; 2],
        dependence: Dependence,
    ) -> Reg {
        self.map(Scalar::BOOL, ins, dependence, move |[a, b]: [R::Bits; 2]| {
            holds(accepted, R::of(a), R::of(b))
        })
    }
}

#[inline(always)]
fn holds<R: Real>(accepted: u32, a: R, b: R) -> u32 {
    let [equal, greater, less, unordered] =
        [accepted & 1, accepted >> 1 & 1, accepted >> 2 & 1, accepted >> 3];
    let result = if a == b { equal } else { unordered };
    let result = if a > b { greater } else { result };
    if a < b { less } else { result }
}
