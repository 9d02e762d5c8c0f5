//! The float intrinsics that have one right result.

use amdsim_gcn::Denormal;
use amdsim_ir::{CastOp, Flags, FloatKind};

use num_bigint::BigInt;

use super::{strings, unspecified};
use crate::emit::{Algebra, Emitter, Lowered, Regs, Tolerance, Unsupported, real_op};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::code::{Reg, by_word};
use crate::number::Signedness::{Signed, Unsigned};
use crate::number::float::{
    to_f64, {self},
};
use crate::number::fused::Fused;
use crate::number::{IntType, Rounding, Scalar, Signedness, Word};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.fabs", "F(F)", magnitude),
    row("llvm.copysign", "F(F,F)", copy_sign),
    row("llvm.canonicalize", "F(F)", canonicalize),
    row("llvm.floor", "F(F)", FLOOR),
    row("llvm.ceil", "F(F)", CEIL),
    row("llvm.trunc", "F(F)", TRUNC),
    row("llvm.round", "F(F)", ROUND),
    row("llvm.rint", "F(F)", RINT),
    row("llvm.nearbyint", "F(F)", RINT),
    row("llvm.roundeven", "F(F)", RINT),
    row("llvm.minnum", "F(F,F)", |e, c| extremes(e, c, Extremum::MinNum)),
    row("llvm.maxnum", "F(F,F)", |e, c| extremes(e, c, Extremum::MaxNum)),
    row("llvm.minimum", "F(F,F)", |e, c| extremes(e, c, Extremum::Minimum)),
    row("llvm.maximum", "F(F,F)", |e, c| extremes(e, c, Extremum::Maximum)),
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
    row("llvm.lround", "I(F)", |e, c| to_integer(e, c, Signed, f64::round)),
    row("llvm.llround", "I(F)", |e, c| to_integer(e, c, Signed, f64::round)),
    row("llvm.lrint", "I(F)", |e, c| to_integer(e, c, Signed, f64::round_ties_even)),
    row("llvm.llrint", "I(F)", |e, c| to_integer(e, c, Signed, f64::round_ties_even)),
    row("llvm.fptosi.sat", "I(F)", |e, c| saturate(e, c, Signed, Rounding::TowardZero)),
    row("llvm.fptoui.sat", "I(F)", |e, c| saturate(e, c, Unsigned, Rounding::TowardZero)),
    row("llvm.fptosi.sat", "W(F)", |e, c| saturate_wide(e, c, Signed)),
    row("llvm.fptoui.sat", "W(F)", |e, c| saturate_wide(e, c, Unsigned)),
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
    |e, c| c.map(|ins: [_; 1]| real_op!(e, ins, Tolerance::exact(c.flags), |[a]| a.floor()));
pub(crate) const TRUNC: Lower =
    |e, c| c.map(|ins: [_; 1]| real_op!(e, ins, Tolerance::exact(c.flags), |[a]| a.trunc()));
pub(crate) const RINT: Lower = |e, c| {
    c.map(|ins: [_; 1]| real_op!(e, ins, Tolerance::exact(c.flags), |[a]| a.round_ties_even()))
};
pub(crate) const CEIL: Lower =
    |e, c| c.map(|ins: [_; 1]| real_op!(e, ins, Tolerance::exact(c.flags), |[a]| a.ceil()));
pub(crate) const ROUND: Lower =
    |e, c| c.map(|ins: [_; 1]| real_op!(e, ins, Tolerance::exact(c.flags), |[a]| a.round()));
pub(crate) const FMA: Lower = |e, c| c.map(|ins| fused(e, ins, Tolerance::exact(c.flags)));
pub(crate) const FMULADD: Lower = |e, c| c.map(|ins| multiply_add(e, ins, c.flags));
pub(crate) const LDEXP: Lower = |e, c| exact(e, c, |[a, n]| libm::scalbn(a, n as i32));

/// The format of a register that a row's shape says is a float.
pub(crate) fn format_of(reg: Reg) -> FloatKind {
    reg.scalar.format().unwrap_or(FloatKind::Double)
}

/// A function with this `tolerance`, element by element.
pub(crate) fn apply<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    tolerance: &Tolerance,
    value: fn([f64; N]) -> f64,
) -> Lowered {
    call.map(|ins| e.real(call.results[0], ins, tolerance.clone(), value))
}

/// A correctly rounded function that only rises or falls on either side of zero.
pub(crate) fn exact<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    value: fn([f64; N]) -> f64,
) -> Lowered {
    apply(e, call, &Tolerance::exact(call.flags), value)
}

/// An integer that depends on the value of one float.
pub(crate) fn measure(
    e: &mut Emitter,
    scalar: Scalar,
    reg: Reg,
    value: impl Fn(f64) -> u64 + Send + Sync + 'static,
) -> Reg {
    let format = format_of(reg);
    e.float_op([reg], Tolerance::exact(Flags::empty()), |e, ins, dependence| {
        e.map_bits(scalar, &ins, dependence, move |x| Some(value(to_f64(format, x[0]))))
    })
}

pub(crate) fn magnitude(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|[a]| {
        e.float_op([a], Tolerance::bitwise(call.flags), |e, ins, dependence| {
            by_word!(a, W => {
                let rest = W::of(a.scalar.mask() >> 1);
                e.map(a.scalar, ins, dependence, move |[a]: [W; 1]| a & rest)
            })
        })
    })
}

/// Flushes a denormal if either side of the mode does, and makes a NaN quiet.
fn canonicalize(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|[a]| {
        let format = format_of(a);
        let mode = e.floats.denormals.for_kind(format);
        let flushed = e.must_flush(a, mode.input);
        let mut flushed = e.must_flush(flushed, mode.output);
        if e.floats.allowed(format) != mode {
            flushed = e.flush(flushed, e.floats.allowed(format).output);
        }
        let tolerance = Tolerance { quiets: true, ..Tolerance::bitwise(call.flags) };
        e.float_op([flushed], tolerance, |e, ins, dependence| {
            e.map_bits(a.scalar, &ins, dependence, move |x| {
                Some(if to_f64(format, x[0]).is_nan() {
                    x[0] | float::quiet_nan(format)
                } else {
                    x[0]
                })
            })
        })
    })
}

pub(crate) fn copy_sign(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|[a, b]| {
        e.float_op([a, b], Tolerance::bitwise(call.flags), |e, ins, dependence| {
            by_word!(a, W => {
                let rest = W::of(a.scalar.mask() >> 1);
                e.map(a.scalar, ins, dependence, move |[a, b]: [W; 2]| a & rest | b & !rest)
            })
        })
    })
}

/// The intrinsics that pick one of two floats, and that reductions use.
#[derive(Clone, Copy)]
pub(crate) enum Extremum {
    MinNum,
    MaxNum,
    Minimum,
    Maximum,
}

pub(crate) fn extremes(e: &mut Emitter, call: &CallSite, pick: Extremum) -> Lowered {
    call.map(|ins| extreme(e, pick, ins, call.flags))
}

pub(crate) fn extreme(e: &mut Emitter, pick: Extremum, ins: [Reg; 2], flags: Flags) -> Reg {
    let strict = Tolerance::exact(flags);
    // LLVM's versions disagree on whether `minnum` orders zeros, and on what a signalling NaN does.
    let mut loose = Tolerance { signals: true, ..strict.clone() };
    match pick {
        Extremum::MinNum => {
            loose.others = vec![|_, x| tie(x, libm::fminimum_num)];
            real_op!(e, ins, loose, |[a, b]| {
                if (a < b) | b.is_nan() | (a == b) & a.is_sign_negative() { a } else { b }
            })
        }
        Extremum::MaxNum => {
            loose.others = vec![|_, x| tie(x, libm::fmaximum_num)];
            real_op!(e, ins, loose, |[a, b]| {
                if (a > b) | b.is_nan() | (a == b) & a.is_sign_positive() { a } else { b }
            })
        }
        Extremum::Minimum => e.real(ins[0].scalar, ins, strict, |[a, b]| libm::fminimum(a, b)),
        Extremum::Maximum => e.real(ins[0].scalar, ins, strict, |[a, b]| libm::fmaximum(a, b)),
    }
}

/// What `pick` gives, but of two different zeros the other.
fn tie(x: &[f64], pick: fn(f64, f64) -> f64) -> f64 {
    let picked = pick(x[0], x[1]);
    if x[0] == x[1] && x[0].to_bits() != x[1].to_bits() { -picked } else { picked }
}

/// A square root that is off by `ulps`, or by what the call allows.
pub(crate) fn square_root(e: &mut Emitter, call: &CallSite, ulps: f64) -> Lowered {
    let mut tolerance =
        Tolerance::contractible(call.flags, call.ulps.max(ulps)).regrouping(Algebra::Elementary);
    if (call.flags | e.floats.flags).contains(Flags::AFN) {
        // The bare instruction, which takes a denormal as zero.
        tolerance.ulps = tolerance.ulps.max(1.0);
        tolerance.others.push(|format, x| float::flushed(format, x[0]).sqrt());
    }
    call.map(|ins: [_; 1]| real_op!(e, ins, tolerance.clone(), |[a]| a.sqrt()))
}

/// `a * b + c`, rounded once.
pub(crate) fn fused(e: &mut Emitter, ins: [Reg; 3], tolerance: Tolerance) -> Reg {
    e.float_op(
        ins,
        tolerance.regrouping(Algebra::MultiplyAdd).of(|x| Fused::multiply_add(x[0], x[1], x[2])),
        |e, ins, dependence| match format_of(ins[0]) {
            FloatKind::Float => e.map_real::<f32, _>(ins, dependence, |[a, b, c]| a.mul_add(b, c)),
            FloatKind::Double => e.map_real::<f64, _>(ins, dependence, |[a, b, c]| a.mul_add(b, c)),
            _ => e.map_f64(ins[0].scalar, ins, dependence, |[a, b, c]| float::sum_to_odd(a * b, c)),
        },
    )
}

/// `a * b + c`, fused or not.
pub(crate) fn multiply_add(e: &mut Emitter, ins: [Reg; 3], flags: Flags) -> Reg {
    let mut tolerance = Tolerance::exact(flags);
    tolerance.others.push(|format, x| float::rounded(format, x[0] * x[1]) + x[2]);
    if e.floats.allowed(format_of(ins[0])).output != Denormal::Ieee {
        tolerance
            .others
            .push(|format, x| float::flushed(format, float::rounded(format, x[0] * x[1])) + x[2]);
    }
    fused(e, ins, tolerance)
}

/// Whether a float is in one of `classes`.
pub(crate) fn is_class(e: &mut Emitter, reg: Reg, classes: u32) -> Reg {
    let format = format_of(reg);
    e.float_op([reg], Tolerance::bitwise(Flags::empty()), |e, ins, dependence| {
        e.map_bits(Scalar::BOOL, &ins, dependence, move |x| {
            Some((float::class(format, x[0]) & classes != 0).into())
        })
    })
}

/// A part of each element of the first argument, which jumps as that grows.
pub(crate) fn part(e: &mut Emitter, call: &CallSite, value: fn([f64; 1]) -> f64) -> Regs {
    let tolerance = Tolerance { monotone: false, ..Tolerance::exact(call.flags) };
    call.args[0].regs.iter().map(|&a| e.real(a.scalar, [a], tolerance.clone(), value)).collect()
}

/// The exponent of `frexp`, which is 0 for an infinity or a NaN.
pub(crate) fn exponent(e: &mut Emitter, scalar: Scalar, reg: Reg) -> Reg {
    measure(e, scalar, reg, |a| libm::frexp(a).1 as u64)
}

fn split_exponent(e: &mut Emitter, call: &CallSite) -> Lowered {
    let mut results = part(e, call, |[a]| libm::frexp(a).0);
    for (&a, &scalar) in call.args[0].regs.iter().zip(call.results.iter().skip(results.len())) {
        let is_finite = is_class(e, a, FINITE);
        let exponent = exponent(e, scalar, a);
        let any_value = unspecified(e, scalar, 0);
        results.push(e.select(is_finite, exponent, any_value));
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
    signedness: Signedness,
    round: fn(f64) -> f64,
) -> Lowered {
    let scalar = call.results[0];
    let int = IntType { bits: scalar.bits(), signedness };
    call.map(|[a]| {
        let fits = measure(e, Scalar::BOOL, a, move |a| {
            (!a.is_nan() && int.clamp(round(a) as i128) == round(a) as i128).into()
        });
        let value = measure(e, scalar, a, move |a| round(a) as i128 as u64);
        let any_value = unspecified(e, scalar, 0);
        e.select(fits, value, any_value)
    })
}

/// Rounds to the nearest integer that fits. A NaN gives 0.
pub(crate) fn saturate(
    e: &mut Emitter,
    call: &CallSite,
    signedness: Signedness,
    mode: Rounding,
) -> Lowered {
    let int = IntType { bits: call.results[0].bits(), signedness };
    call.map(|[a]| {
        measure(e, call.results[0], a, move |a| int.clamp(mode.to_whole()(a) as i128) as u64)
    })
}

/// [`saturate`] toward zero, for integers of several registers.
fn saturate_wide(e: &mut Emitter, call: &CallSite, signedness: Signedness) -> Lowered {
    let limbs = &call.results[..call.stride(call.inst.ty)?];
    let bits: u32 = limbs.iter().map(|limb| limb.bits()).sum();
    let limit = BigInt::from(1) << (bits - u32::from(signedness.is_signed()));
    let least = if signedness.is_signed() { -&limit } else { BigInt::ZERO };
    let most: BigInt = limit - 1;
    let mut all = Regs::new();
    for &reg in &call.args[0].regs {
        let format = format_of(reg);
        let [least, most] = [least.clone(), most.clone()];
        all.extend(e.big(limbs, &[&[reg]], move |x| {
            let value = to_f64(format, u64::try_from(&x[0].unsigned).ok()?);
            Some(match float::whole_part(value) {
                Some(whole) => whole.clamp(least.clone(), most.clone()),
                None if value.is_nan() => BigInt::ZERO,
                None if value > 0.0 => most.clone(),
                None => least.clone(),
            })
        }));
    }
    Ok(all)
}

/// Converts a float to the format of `scalar`.
pub(crate) fn reformat(e: &mut Emitter, reg: Reg, scalar: Scalar, mode: Rounding) -> Reg {
    let from = format_of(reg);
    let to = scalar.format().unwrap_or(FloatKind::Double);
    e.float_op([reg], Tolerance::exact(Flags::empty()), |e, ins, dependence| {
        e.map_bits(scalar, &ins, dependence, move |x| Some(mode.float(to, to_f64(from, x[0]))))
    })
}

fn truncate_as_stated(e: &mut Emitter, call: &CallSite) -> Lowered {
    let mode = match strings(call).as_slice() {
        [b"round.tonearest"] => Rounding::NearestEven,
        [b"round.towardzero"] => Rounding::TowardZero,
        [b"round.upward"] => Rounding::Up,
        [b"round.downward"] => Rounding::Down,
        _ => return Err(Unsupported::new("llvm.fptrunc.round in this rounding mode")),
    };
    call.map(|[a]| reformat(e, a, call.results[0], mode))
}
