//! The float intrinsics that have one right result.

use amdsim_gcn::Denormal;
use amdsim_ir::{CastOp, Flags, FloatKind};

use super::{strings, unspecified};
use crate::code::{Reg, Scalar};
use crate::intrinsics::{Lower, Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Regs, Unsupported};
use crate::number::float::{self, to_f64};
use crate::number::{IntType, Rounding, Word};
use crate::ops::{Slack, by_word, real_op};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.fabs", "F(F)", magnitude),
    row("llvm.copysign", "F(F,F)", copy_sign),
    row("llvm.canonicalize", "F(F)", |e, c| exact(e, c, |[a]| a)),
    row("llvm.floor", "F(F)", FLOOR),
    row("llvm.ceil", "F(F)", CEIL),
    row("llvm.trunc", "F(F)", TRUNC),
    row("llvm.round", "F(F)", ROUND),
    row("llvm.rint", "F(F)", RINT),
    row("llvm.nearbyint", "F(F)", RINT),
    row("llvm.roundeven", "F(F)", RINT),
    row("llvm.minnum", "F(F,F)", |e, c| extremes(e, c, Pick::MinNum)),
    row("llvm.maxnum", "F(F,F)", |e, c| extremes(e, c, Pick::MaxNum)),
    row("llvm.minimum", "F(F,F)", |e, c| extremes(e, c, Pick::Minimum)),
    row("llvm.maximum", "F(F,F)", |e, c| extremes(e, c, Pick::Maximum)),
    row("llvm.minimumnum", "F(F,F)", |e, c| exact(e, c, |[a, b]| libm::fminimum_num(a, b))),
    row("llvm.maximumnum", "F(F,F)", |e, c| exact(e, c, |[a, b]| libm::fmaximum_num(a, b))),
    row("llvm.sqrt", "F(F)", |e, c| square_root(e, c, 0.0)),
    row("llvm.fma", "F(F,F,F)", FMA),
    row("llvm.fmuladd", "F(F,F,F)", FMULADD),
    row("llvm.ldexp", "F(F,I)", LDEXP),
    row("llvm.frexp", "_(F)", split_exponent),
    row("llvm.modf", "_(F)", |e, c| Ok(split_whole(e, c).concat().into())),
    row("llvm.is.fpclass", "I(F,#i32)", |e, c| {
        let classes = e.known(c.arg(1)).unwrap_or(0) as u32;
        c.map(|[a]| is_class(e, a, classes))
    }),
    row("llvm.lround", "I(F)", |e, c| to_integer(e, c, true, f64::round)),
    row("llvm.llround", "I(F)", |e, c| to_integer(e, c, true, f64::round)),
    row("llvm.lrint", "I(F)", |e, c| to_integer(e, c, true, f64::round_ties_even)),
    row("llvm.llrint", "I(F)", |e, c| to_integer(e, c, true, f64::round_ties_even)),
    row("llvm.fptosi.sat", "I(F)", |e, c| saturate(e, c, true, Rounding::TowardZero)),
    row("llvm.fptoui.sat", "I(F)", |e, c| saturate(e, c, false, Rounding::TowardZero)),
    row("llvm.fptrunc.round", "F(G)", truncate_as_stated),
    row("llvm.convert.to.fp16", "i16(f)", |e, c| {
        let half = e.convert(CastOp::FpTrunc, c.flags, &c.args[0].regs, &[HALF])?;
        Ok(e.repack(&half, &c.results))
    }),
    row("llvm.convert.from.fp16", "f(i16)", |e, c| {
        let half = e.repack(&c.args[0].regs, &[HALF]);
        e.convert(CastOp::FpExt, c.flags, &half, &c.results)
    }),
];

pub(crate) const HALF: Scalar = Scalar::Float(FloatKind::Half);
/// A mask of `llvm.is.fpclass`.
pub(crate) const FINITE: u32 = 0x1f8;

pub(crate) const FLOOR: Lower =
    |e, c| c.map(|ins: [_; 1]| real_op!(e, ins, Slack::exact(c.flags), |[a]| a.floor()));
pub(crate) const TRUNC: Lower =
    |e, c| c.map(|ins: [_; 1]| real_op!(e, ins, Slack::exact(c.flags), |[a]| a.trunc()));
pub(crate) const RINT: Lower =
    |e, c| c.map(|ins: [_; 1]| real_op!(e, ins, Slack::exact(c.flags), |[a]| a.round_ties_even()));
pub(crate) const CEIL: Lower = |e, c| exact(e, c, |[a]| a.ceil());
pub(crate) const ROUND: Lower = |e, c| exact(e, c, |[a]| a.round());
pub(crate) const FMA: Lower = |e, c| c.map(|ins| fused(e, ins, Slack::exact(c.flags)));
pub(crate) const FMULADD: Lower = |e, c| c.map(|ins| multiply_add(e, ins, c.flags));
pub(crate) const LDEXP: Lower = |e, c| exact(e, c, |[a, n]| libm::scalbn(a, n as i32));

/// The format of a register that a row's shape says is a float.
pub(crate) fn format_of(reg: Reg) -> FloatKind {
    reg.scalar.format().unwrap_or(FloatKind::Double)
}

/// A function with this `slack`, element by element.
pub(crate) fn apply<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    slack: &Slack,
    value: fn([f64; N]) -> f64,
) -> Lowered {
    call.map(|ins| e.real(call.results[0], ins, slack.clone(), value))
}

/// A correctly rounded function that only rises or falls on either side of zero.
pub(crate) fn exact<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    value: fn([f64; N]) -> f64,
) -> Lowered {
    apply(e, call, &Slack::exact(call.flags), value)
}

/// An integer that depends on the value of one float.
pub(crate) fn measure(
    e: &mut Emitter,
    scalar: Scalar,
    reg: Reg,
    value: impl Fn(f64) -> u64 + Send + Sync + 'static,
) -> Reg {
    let format = format_of(reg);
    e.float_op([reg], Slack::exact(Flags::empty()), |e, ins, rule| {
        e.map_bits(scalar, &ins, rule, move |x| Some(value(to_f64(format, x[0]))))
    })
}

pub(crate) fn magnitude(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|[a]| {
        e.float_op([a], Slack::bitwise(call.flags), |e, ins, rule| {
            by_word!(a, W => {
                let rest = W::of(a.scalar.mask() >> 1);
                e.map(a.scalar, ins, rule, move |[a]: [W; 1]| a & rest)
            })
        })
    })
}

pub(crate) fn copy_sign(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|[a, b]| {
        e.float_op([a, b], Slack::bitwise(call.flags), |e, ins, rule| {
            by_word!(a, W => {
                let rest = W::of(a.scalar.mask() >> 1);
                e.map(a.scalar, ins, rule, move |[a, b]: [W; 2]| a & rest | b & !rest)
            })
        })
    })
}

/// The intrinsics that pick one of two floats, and that reductions use.
#[derive(Clone, Copy)]
pub(crate) enum Pick {
    MinNum,
    MaxNum,
    Minimum,
    Maximum,
}

pub(crate) fn extremes(e: &mut Emitter, call: &CallSite, pick: Pick) -> Lowered {
    call.map(|ins| extreme(e, pick, ins, call.flags))
}

pub(crate) fn extreme(e: &mut Emitter, pick: Pick, ins: [Reg; 2], flags: Flags) -> Reg {
    let strict = Slack::exact(flags);
    // LLVM's versions disagree on whether `minnum` orders zeros, and on what a signalling NaN does.
    let mut loose = Slack { signals: true, ..strict.clone() };
    match pick {
        Pick::MinNum => {
            loose.others = vec![|_, x| tie(x, libm::fminimum_num)];
            real_op!(e, ins, loose, |[a, b]| {
                if (a < b) | b.is_nan() | (a == b) & a.is_sign_negative() { a } else { b }
            })
        }
        Pick::MaxNum => {
            loose.others = vec![|_, x| tie(x, libm::fmaximum_num)];
            real_op!(e, ins, loose, |[a, b]| {
                if (a > b) | b.is_nan() | (a == b) & a.is_sign_positive() { a } else { b }
            })
        }
        Pick::Minimum => e.real(ins[0].scalar, ins, strict, |[a, b]| libm::fminimum(a, b)),
        Pick::Maximum => e.real(ins[0].scalar, ins, strict, |[a, b]| libm::fmaximum(a, b)),
    }
}

/// What `pick` gives, but of two different zeros the other.
fn tie(x: &[f64], pick: fn(f64, f64) -> f64) -> f64 {
    let picked = pick(x[0], x[1]);
    if x[0] == x[1] && x[0].to_bits() != x[1].to_bits() { -picked } else { picked }
}

/// A square root that is off by `ulps`, or by what the call allows.
pub(crate) fn square_root(e: &mut Emitter, call: &CallSite, ulps: f64) -> Lowered {
    let mut slack = Slack::contractible(call.flags, call.ulps.max(ulps));
    if (call.flags | e.floats.flags).contains(Flags::AFN) {
        // The bare instruction, which takes a denormal as zero.
        slack.ulps = slack.ulps.max(1.0);
        slack.others.push(|format, x| float::flushed(format, x[0]).sqrt());
    }
    call.map(|ins: [_; 1]| real_op!(e, ins, slack.clone(), |[a]| a.sqrt()))
}

/// `a * b + c`, rounded once.
pub(crate) fn fused(e: &mut Emitter, ins: [Reg; 3], slack: Slack) -> Reg {
    e.float_op(ins, slack, |e, ins, rule| match format_of(ins[0]) {
        FloatKind::Float => e.map_real::<f32, _>(ins, rule, |[a, b, c]| a.mul_add(b, c)),
        FloatKind::Double => e.map_real::<f64, _>(ins, rule, |[a, b, c]| a.mul_add(b, c)),
        _ => e.map_f64(ins[0].scalar, ins, rule, |[a, b, c]| float::sum_to_odd(a * b, c)),
    })
}

/// `a * b + c`, fused or not.
pub(crate) fn multiply_add(e: &mut Emitter, ins: [Reg; 3], flags: Flags) -> Reg {
    let mut slack = Slack::exact(flags);
    slack.others.push(|format, x| float::rounded(format, x[0] * x[1]) + x[2]);
    if e.floats.denormals.for_kind(format_of(ins[0])).output != Denormal::Ieee {
        slack
            .others
            .push(|format, x| float::flushed(format, float::rounded(format, x[0] * x[1])) + x[2]);
    }
    fused(e, ins, slack)
}

/// Whether a float is in one of `classes`.
pub(crate) fn is_class(e: &mut Emitter, reg: Reg, classes: u32) -> Reg {
    let format = format_of(reg);
    e.float_op([reg], Slack::bitwise(Flags::empty()), |e, ins, rule| {
        e.map_bits(Scalar::BOOL, &ins, rule, move |x| {
            Some((float::class(format, x[0]) & classes != 0).into())
        })
    })
}

/// A part of each element of the first argument, which jumps as that grows.
pub(crate) fn part(e: &mut Emitter, call: &CallSite, value: fn([f64; 1]) -> f64) -> Regs {
    let slack = Slack { monotone: false, ..Slack::exact(call.flags) };
    call.args[0].regs.iter().map(|&a| e.real(a.scalar, [a], slack.clone(), value)).collect()
}

/// The exponent of `frexp`, which is 0 for an infinity or a NaN.
pub(crate) fn exponent(e: &mut Emitter, scalar: Scalar, reg: Reg) -> Reg {
    measure(e, scalar, reg, |a| libm::frexp(a).1 as u64)
}

fn split_exponent(e: &mut Emitter, call: &CallSite) -> Lowered {
    let mut results = part(e, call, |[a]| libm::frexp(a).0);
    for (&a, &scalar) in call.args[0].regs.iter().zip(call.results.iter().skip(results.len())) {
        let (is_finite, exponent) = (is_class(e, a, FINITE), exponent(e, scalar, a));
        let open = unspecified(e, scalar, 0);
        results.push(e.select(is_finite, exponent, open));
    }
    Ok(results)
}

/// The two results of `modf`.
pub(crate) fn split_whole(e: &mut Emitter, call: &CallSite) -> [Regs; 2] {
    [part(e, call, |[a]| libm::modf(a).0), part(e, call, |[a]| a.trunc())]
}

/// Rounds to an integer, which is unspecified if it does not fit.
pub(crate) fn to_integer(
    e: &mut Emitter,
    call: &CallSite,
    is_signed: bool,
    round: fn(f64) -> f64,
) -> Lowered {
    let scalar = call.results[0];
    let int = IntType { bits: scalar.bits(), is_signed };
    call.map(|[a]| {
        let fits = measure(e, Scalar::BOOL, a, move |a| {
            (!a.is_nan() && int.clamp(round(a) as i128) == round(a) as i128).into()
        });
        let value = measure(e, scalar, a, move |a| round(a) as i128 as u64);
        let open = unspecified(e, scalar, 0);
        e.select(fits, value, open)
    })
}

/// Rounds to the nearest integer that fits. A NaN gives 0.
pub(crate) fn saturate(
    e: &mut Emitter,
    call: &CallSite,
    is_signed: bool,
    mode: Rounding,
) -> Lowered {
    let int = IntType { bits: call.results[0].bits(), is_signed };
    call.map(|[a]| {
        measure(e, call.results[0], a, move |a| int.clamp(mode.to_whole()(a) as i128) as u64)
    })
}

/// Converts a float to the format of `scalar`.
pub(crate) fn reformat(e: &mut Emitter, reg: Reg, scalar: Scalar, mode: Rounding) -> Reg {
    let (from, to) = (format_of(reg), scalar.format().unwrap_or(FloatKind::Double));
    e.float_op([reg], Slack::exact(Flags::empty()), |e, ins, rule| {
        e.map_bits(scalar, &ins, rule, move |x| Some(mode.float(to, to_f64(from, x[0]))))
    })
}

fn truncate_as_stated(e: &mut Emitter, call: &CallSite) -> Lowered {
    let mode = match strings(e, call).as_slice() {
        [b"round.tonearest"] => Rounding::NearestEven,
        [b"round.towardzero"] => Rounding::TowardZero,
        [b"round.upward"] => Rounding::Up,
        [b"round.downward"] => Rounding::Down,
        _ => return Err(Unsupported::new("llvm.fptrunc.round in this rounding mode")),
    };
    call.map(|[a]| reformat(e, a, call.results[0], mode))
}
