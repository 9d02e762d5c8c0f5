//! Float arithmetic, under the function's denormal mode and each instruction's flags.

use amdsim_gcn::{Denormal, DenormalMode, DenormalModes};
use amdsim_ir::{BinaryOp, Flags, FloatKind, FloatPredicate, Function};

use super::{Rule, Slack, by_word};
use crate::code::{Reg, Scalar};
use crate::lower::Emitter;
use crate::number::Word;
use crate::number::float::{self, Real, from_f64, to_f64};
use crate::wave::{any_lane, lanes_where};

/// The error of a division by an approximate reciprocal.
const RECIPROCAL_ULPS: f64 = 3.0;

/// The attributes that give every operation of a function latitude. They make no poison.
const RELAXING: [(&str, Flags); 5] = [
    ("unsafe-fp-math", Flags::FAST.difference(Flags::NNAN).difference(Flags::NINF)),
    ("approx-func-fp-math", Flags::AFN),
    ("no-nans-fp-math", Flags::NNAN),
    ("no-infs-fp-math", Flags::NINF),
    ("no-signed-zeros-fp-math", Flags::NSZ),
];

/// How a function treats floats.
#[derive(Clone, Copy, Default)]
pub(crate) struct FloatMode {
    pub(crate) denormals: DenormalModes,
    /// The flags that its attributes stand for.
    pub(crate) flags: Flags,
}

impl FloatMode {
    /// The mode of `function` when `kernel` runs it.
    pub(crate) fn of(function: &Function, kernel: &Function) -> Self {
        let (own, outer) = (DenormalModes::of(function), DenormalModes::of(kernel));
        let pick = |own, outer| if own == Denormal::Dynamic { outer } else { own };
        let both = |own: DenormalMode, outer: DenormalMode| DenormalMode {
            output: pick(own.output, outer.output),
            input: pick(own.input, outer.input),
        };
        let stated =
            RELAXING.iter().filter(|(name, _)| function.attributes.string(name) == Some("true"));
        Self {
            denormals: DenormalModes {
                float: both(own.float, outer.float),
                other: both(own.other, outer.other),
            },
            flags: stated.map(|&(_, flags)| flags).collect(),
        }
    }
}

/// A float operation whose `$body` vectorises at `f32` and `f64`. Narrower formats go through
/// `f64`, so it must be one that rounding twice does not change.
macro_rules! real_op {
    ($e:expr, $ins:expr, $slack:expr, |$args:pat_param| $body:expr) => {
        $e.float_op($ins, $slack, |e, ins, rule| match ins[0].scalar.format() {
            Some(amdsim_ir::FloatKind::Float) => {
                e.map_real::<f32, _>(ins, rule, move |$args| $body)
            }
            Some(amdsim_ir::FloatKind::Double) => {
                e.map_real::<f64, _>(ins, rule, move |$args| $body)
            }
            _ => e.map_f64(ins[0].scalar, ins, rule, move |$args| $body),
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
        mut slack: Slack,
        op: impl FnOnce(&mut Self, [Reg; N], Rule) -> Reg,
    ) -> Reg {
        let (flags, flushes, moves_bits) = (slack.flags, slack.flushes, slack.moves_bits);
        slack.flags |= self.floats.flags;
        let flush = |e: &mut Self, reg: Reg, side: fn(DenormalMode) -> Denormal| match reg
            .scalar
            .format()
        {
            Some(_) if flushes => e.flush(reg, Denormal::PreserveSign),
            Some(format) if !moves_bits => e.flush(reg, side(e.floats.denormals.for_kind(format))),
            _ => reg,
        };
        let flushed = ins.map(|reg| flush(self, reg, |mode| mode.input));
        let out = op(self, flushed, Rule::Float(slack));
        let out = flush(self, out, |mode| mode.output);
        self.forbid_specials(out, &ins, flags);
        out
    }

    /// A float operation that is worked out in `f64`, lane by lane, and rounded to `scalar`.
    pub(crate) fn real<const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        slack: Slack,
        value: impl Fn([f64; N]) -> f64 + Send + Sync + 'static,
    ) -> Reg {
        self.float_op(ins, slack, |e, ins, rule| e.map_f64(scalar, ins, rule, value))
    }

    /// The instruction of [`real`](Self::real) alone. An integer operand counts as signed.
    pub(crate) fn map_f64<const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        rule: Rule,
        value: impl Fn([f64; N]) -> f64 + Send + Sync + 'static,
    ) -> Reg {
        let (scalars, format) =
            (ins.map(|reg| reg.scalar), scalar.format().unwrap_or(FloatKind::Double));
        self.map_bits(scalar, &ins, rule, move |bits| {
            let operand = |at: usize| match scalars[at] {
                Scalar::Float(format) => to_f64(format, bits[at]),
                other => crate::number::signed(bits[at], other.bits()) as f64,
            };
            Some(from_f64(format, value(std::array::from_fn(operand))))
        })
    }

    /// [`map`](Self::map) on floats of the host's type `R`.
    pub(crate) fn map_real<R: Real, const N: usize>(
        &mut self,
        ins: [Reg; N],
        rule: Rule,
        value: impl Fn([R; N]) -> R + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map(
            ins[0].scalar,
            ins,
            rule,
            #[inline(always)]
            move |bits: [R::Bits; N]| {
                let mut reals = [R::of(bits[0]); N];
                reals.iter_mut().zip(bits).for_each(|(real, bits)| *real = R::of(bits));
                value(reals).bits()
            },
        )
    }

    /// Makes a denormal zero. Passes may keep it instead, as when they drop a product with 1.
    pub(crate) fn flush(&mut self, reg: Reg, mode: Denormal) -> Reg {
        let Some(format) = reg.scalar.format().filter(|_| mode != Denormal::Ieee) else {
            return reg;
        };
        if self.known(reg).is_some_and(|bits| !float::is_denormal(format, bits)) {
            return reg;
        }
        let mut slack = Slack::bitwise(Flags::empty());
        slack.others = vec![|_, x| x[0], |format, x| float::flushed(format, x[0])];
        by_word!(reg, W => {
            let (exponent, sign) = (W::of(float::infinity(format)), W::of(float::sign_bit(format)));
            let kept = match mode {
                Denormal::PreserveSign => sign,
                Denormal::PositiveZero => 0,
                _ => W::MAX,
            };
            let value = move |[a]: [W; 1]| if (a & exponent == 0) & (a != sign) { a & kept } else { a };
            self.map(reg.scalar, [reg], Rule::Float(slack), value)
        })
    }

    /// Makes `out` poison, in place, where it or one of `ins` is what `nnan` or `ninf` rules out.
    fn forbid_specials(&mut self, out: Reg, ins: &[Reg], flags: Flags) {
        if !flags.intersects(Flags::NNAN | Flags::NINF) {
            return;
        }
        let (no_nan, no_infinity) = (flags.contains(Flags::NNAN), flags.contains(Flags::NINF));
        self.emit(&[out], ins, #[inline(always)] move |m, instr| {
            let (regs, mut made) = (&mut m.wave.regs, 0);
            for &reg in &instr.regs {
                let Some(format) = reg.scalar.format() else { continue };
                by_word!(reg, W => {
                    let (plane, infinity) = (regs.plane::<W>(reg), W::of(float::infinity(format)));
                    let magnitude = !W::of(float::sign_bit(format));
                    if any_lane::<W>(|lane| plane[lane] & infinity == infinity) {
                        let nans = lanes_where(|lane| plane[lane] & magnitude > infinity);
                        let infinities = lanes_where(|lane| plane[lane] & magnitude == infinity);
                        made |= if no_nan { nans } else { 0 } | if no_infinity { infinities } else { 0 };
                    }
                });
            }
            regs.add_poison(instr.regs[0], made & m.wave.exec, instr.site);
            Ok(())
        });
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
        self.float_op([reg], Slack::bitwise(flags), |e, ins, rule| {
            by_word!(reg, W => e.map(reg.scalar, ins, rule, move |[a]: [W; 1]| a ^ W::of(bits)))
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
        let (plain, mut slack) =
            (Slack { ulps, ..Slack::exact(flags) }, Slack::contractible(flags, ulps));
        let allowed = flags | self.floats.flags;
        match op {
            BinaryOp::FAdd => real_op!(self, ins, plain, |[a, b]| a + b),
            BinaryOp::FSub => real_op!(self, ins, plain, |[a, b]| a - b),
            BinaryOp::FMul => real_op!(self, ins, slack, |[a, b]| a * b),
            BinaryOp::FDiv => {
                if allowed.intersects(Flags::ARCP | Flags::AFN) {
                    slack.ulps = slack.ulps.max(RECIPROCAL_ULPS);
                    slack.others.push(|format, x| x[0] * float::rounded(format, 1.0 / x[1]));
                }
                if allowed.contains(Flags::AFN) {
                    slack.others.push(|format, x| {
                        let reciprocal = float::rounded(format, 1.0 / float::flushed(format, x[1]));
                        x[0] * float::flushed(format, reciprocal)
                    });
                }
                real_op!(self, ins, slack, |[a, b]| a / b)
            }
            _ => {
                // An approximate remainder is the difference of two large numbers: it has no bound.
                let open =
                    if allowed.contains(Flags::AFN) { Flags::REASSOC } else { Flags::empty() };
                let slack = Slack { flags: flags | open, monotone: false, ..plain };
                self.real(ins[0].scalar, ins, slack, |[a, b]| libm::fmod(a, b))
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
        self.float_op(ins, Slack::exact(flags), |e, ins, rule| match ins[0].scalar.format() {
            Some(FloatKind::Float) => e.compare_reals::<f32>(accepted, ins, rule),
            Some(FloatKind::Double) => e.compare_reals::<f64>(accepted, ins, rule),
            format => {
                let format = format.unwrap_or(FloatKind::Half);
                e.map_bits(Scalar::BOOL, &ins, rule, move |x| {
                    Some(holds(accepted, to_f64(format, x[0]), to_f64(format, x[1])).into())
                })
            }
        })
    }

    fn compare_reals<R: Real>(&mut self, accepted: u32, ins: [Reg; 2], rule: Rule) -> Reg {
        self.map(Scalar::BOOL, ins, rule, move |[a, b]: [R::Bits; 2]| {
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
