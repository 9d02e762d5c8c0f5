//! The maths functions with one result. Their bounds are those of OpenCL C for `float`
//! (section 7.4), which also cover `half` and `double`. OCML's own are taken to be within 16 ulps.

use std::f64::consts::PI;

use amdsim_ir::{Flags, FloatKind};

use super::geometric::FAST_ULPS;
use crate::emit::{Emitter, Lowered, Tolerance};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::elementary::Curve::{Periodic, Steady, Turning};
use crate::front::ir::intrinsics::generic::elementary::{
    within, {self as llvm},
};
use crate::front::ir::intrinsics::generic::float::{
    Extremum, exact, extremes, format_of, {self},
};
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::number::special;

pub(super) const ROWS: &[Row] = &[
    row("fabs", "F(F)", float::magnitude),
    row("copysign", "F(F,F)", float::copy_sign),
    row("floor", "F(F)", float::FLOOR),
    row("ceil", "F(F)", float::CEIL),
    row("trunc", "F(F)", float::TRUNC),
    row("round", "F(F)", float::ROUND),
    row("rint", "F(F)", float::RINT),
    row("nearbyint", "F(F)", float::RINT),
    row("fmin", "F(F,~F)", |e, c| extremes(e, c, Extremum::MinNum)),
    row("fmax", "F(F,~F)", |e, c| extremes(e, c, Extremum::MaxNum)),
    row("minmag", "F(F,F)", |e, c| jumping(e, c, |[a, b]| by_size(a, b, libm::fminimum_num))),
    row("maxmag", "F(F,F)", |e, c| jumping(e, c, |[a, b]| by_size(a, b, libm::fmaximum_num))),
    row("fdim", "F(F,F)", |e, c| exact(e, c, |[a, b]| libm::fdim(a, b))),
    row("fma", "F(F,F,F)", float::FMA),
    row("mad", "F(F,F,F)", float::FMULADD),
    row("fmuladd", "F(F,F,F)", float::FMULADD),
    row("fmod", "F(F,F)", |e, c| jumping(e, c, |[a, b]| libm::fmod(a, b))),
    row("remainder", "F(F,F)", REMAINDER),
    row("ldexp", "F(F,I)", float::LDEXP),
    row("scalbn", "F(F,I)", float::LDEXP),
    row("logb", "F(F)", |e, c| exact(e, c, |[a]| special::logb(a))),
    row("sqrt", "F(F)", |e, c| {
        float::square_root(e, c, if format_of(c.arg(0)) == FloatKind::Double { 0.0 } else { 3.0 })
    }),
    row("rsqrt", "F(F)", |e, c| within(e, c, 2.0, Steady, |[a]| 1.0 / a.sqrt())),
    row("cbrt", "F(F)", |e, c| within(e, c, 2.0, Steady, |[a]| libm::cbrt(a))),
    row("hypot", "F(F,F)", |e, c| within(e, c, 4.0, Steady, |[a, b]| libm::hypot(a, b))),
    row("exp", "F(F)", llvm::EXP),
    row("exp2", "F(F)", llvm::EXP2),
    row("exp10", "F(F)", llvm::EXP10),
    row("expm1", "F(F)", |e, c| within(e, c, 3.0, Steady, |[a]| libm::expm1(a))),
    row("log", "F(F)", llvm::LOG),
    row("log2", "F(F)", llvm::LOG2),
    row("log10", "F(F)", llvm::LOG10),
    row("log1p", "F(F)", |e, c| within(e, c, 2.0, Turning, |[a]| libm::log1p(a))),
    row("pow", "F(F,F)", llvm::POW),
    row("pown", "F(F,I)", |e, c| within(e, c, 16.0, Steady, |[a, n]| libm::pow(a, n))),
    row("powr", "F(F,F)", POWR),
    row("rootn", "F(F,I)", |e, c| within(e, c, 16.0, Steady, |[a, n]| special::rootn(a, n))),
    row("sin", "F(F)", llvm::SIN),
    row("cos", "F(F)", llvm::COS),
    row("tan", "F(F)", llvm::TAN),
    row("sinpi", "F(F)", |e, c| within(e, c, 4.0, Periodic, |[a]| special::sinpi(a))),
    row("cospi", "F(F)", |e, c| within(e, c, 4.0, Periodic, |[a]| special::cospi(a))),
    row("tanpi", "F(F)", |e, c| within(e, c, 6.0, Periodic, |[a]| special::tanpi(a))),
    row("asin", "F(F)", llvm::ASIN),
    row("acos", "F(F)", llvm::ACOS),
    row("atan", "F(F)", llvm::ATAN),
    row("atan2", "F(F,F)", llvm::ATAN2),
    row("asinpi", "F(F)", |e, c| within(e, c, 5.0, Turning, |[a]| libm::asin(a) / PI)),
    row("acospi", "F(F)", |e, c| within(e, c, 5.0, Turning, |[a]| libm::acos(a) / PI)),
    row("atanpi", "F(F)", |e, c| within(e, c, 5.0, Steady, |[a]| libm::atan(a) / PI)),
    row("atan2pi", "F(F,F)", |e, c| within(e, c, 6.0, Steady, |[a, b]| libm::atan2(a, b) / PI)),
    row("sinh", "F(F)", llvm::SINH),
    row("cosh", "F(F)", llvm::COSH),
    row("tanh", "F(F)", llvm::TANH),
    row("asinh", "F(F)", |e, c| within(e, c, 4.0, Steady, |[a]| libm::asinh(a))),
    row("acosh", "F(F)", |e, c| within(e, c, 4.0, Turning, |[a]| libm::acosh(a))),
    row("atanh", "F(F)", |e, c| within(e, c, 5.0, Turning, |[a]| libm::atanh(a))),
    row("erf", "F(F)", |e, c| within(e, c, 16.0, Steady, |[a]| libm::erf(a))),
    row("erfc", "F(F)", |e, c| within(e, c, 16.0, Steady, |[a]| libm::erfc(a))),
    row("tgamma", "F(F)", |e, c| within(e, c, 16.0, Turning, |[a]| libm::tgamma(a))),
    row("lgamma", "F(F)", LGAMMA),
    row("rcbrt", "F(F)", |e, c| within(e, c, 16.0, Steady, |[a]| 1.0 / libm::cbrt(a))),
    row("rhypot", "F(F,F)", |e, c| within(e, c, 16.0, Steady, inverse_length::<2>)),
    row("len3", "F(F,F,F)", |e, c| within(e, c, 16.0, Steady, |x: [_; 3]| special::length(&x))),
    row("len4", "F(F,F,F,F)", |e, c| within(e, c, 16.0, Steady, |x: [_; 4]| special::length(&x))),
    row("rlen3", "F(F,F,F)", |e, c| within(e, c, 16.0, Steady, inverse_length::<3>)),
    row("rlen4", "F(F,F,F,F)", |e, c| within(e, c, 16.0, Steady, inverse_length::<4>)),
    row("ncdf", "F(F)", |e, c| {
        within(e, c, 16.0, Steady, |[a]| libm::erfc(-a / 2f64.sqrt()) / 2.0)
    }),
    row("native_recip", "F(F)", RECIPROCAL),
    row("native_rcp", "F(F)", RECIPROCAL),
    row("native_divide", "F(F,F)", DIVIDE),
    row("native_sqrt", "F(F)", FAST_SQRT),
    row("native_rsqrt", "F(F)", FAST_RSQRT),
    row("native_exp", "F(F)", |e, c| fast(e, c, llvm::EXP)),
    row("native_exp2", "F(F)", |e, c| fast(e, c, llvm::EXP2)),
    row("native_exp10", "F(F)", |e, c| fast(e, c, llvm::EXP10)),
    row("native_log", "F(F)", |e, c| fast(e, c, llvm::LOG)),
    row("native_log2", "F(F)", |e, c| fast(e, c, llvm::LOG2)),
    row("native_log10", "F(F)", |e, c| fast(e, c, llvm::LOG10)),
    row("native_powr", "F(F,F)", |e, c| fast(e, c, POWR)),
    row("native_sin", "F(F)", |e, c| fast(e, c, llvm::SIN)),
    row("native_cos", "F(F)", |e, c| fast(e, c, llvm::COS)),
    row("native_tan", "F(F)", |e, c| fast(e, c, llvm::TAN)),
    row("half_recip", "F(F)", RECIPROCAL),
    row("half_divide", "F(F,F)", DIVIDE),
    row("half_sqrt", "F(F)", FAST_SQRT),
    row("half_rsqrt", "F(F)", FAST_RSQRT),
    row("half_exp", "F(F)", |e, c| fast(e, c, llvm::EXP)),
    row("half_exp2", "F(F)", |e, c| fast(e, c, llvm::EXP2)),
    row("half_exp10", "F(F)", |e, c| fast(e, c, llvm::EXP10)),
    row("half_log", "F(F)", |e, c| fast(e, c, llvm::LOG)),
    row("half_log2", "F(F)", |e, c| fast(e, c, llvm::LOG2)),
    row("half_log10", "F(F)", |e, c| fast(e, c, llvm::LOG10)),
    row("half_powr", "F(F,F)", |e, c| fast(e, c, POWR)),
    row("half_sin", "F(F)", |e, c| fast(e, c, llvm::SIN)),
    row("half_cos", "F(F)", |e, c| fast(e, c, llvm::COS)),
    row("half_tan", "F(F)", |e, c| fast(e, c, llvm::TAN)),
];

pub(super) const REMAINDER: Lower = |e, c| jumping(e, c, |[a, b]| libm::remainder(a, b));
/// OpenCL states no bound for it.
pub(super) const LGAMMA: Lower =
    |e, c| fast(e, c, |e, c| within(e, c, 0.0, Periodic, |[a]| libm::lgamma(a)));

const POWR: Lower = |e, c| within(e, c, 16.0, Turning, |[a, b]| special::powr(a, b));
const RECIPROCAL: Lower = |e, c| within(e, c, FAST_ULPS, Steady, |[a]| 1.0 / a);
const DIVIDE: Lower = |e, c| within(e, c, FAST_ULPS, Steady, |[a, b]| a / b);
const FAST_SQRT: Lower = |e, c| fast(e, c, |e, c| float::square_root(e, c, FAST_ULPS));
const FAST_RSQRT: Lower = |e, c| within(e, c, FAST_ULPS, Steady, |[a]| 1.0 / a.sqrt());

/// A function with the latitude that `afn` would give it.
fn fast(e: &mut Emitter, call: &CallSite, lower: Lower) -> Lowered {
    let outer = e.floats.flags;
    e.floats.flags |= Flags::AFN;
    let result = lower(e, call);
    e.floats.flags = outer;
    result
}

/// An exact function that is not continuous.
fn jumping(e: &mut Emitter, call: &CallSite, value: fn([f64; 2]) -> f64) -> Lowered {
    float::apply(e, call, &Tolerance { monotone: false, ..Tolerance::exact(call.flags) }, value)
}

/// The operand whose magnitude `pick` chooses; of two alike, the one that it chooses.
fn by_size(a: f64, b: f64, pick: fn(f64, f64) -> f64) -> f64 {
    match pick(a.abs(), b.abs()) {
        _ if a.abs() == b.abs() => pick(a, b),
        size if size == a.abs() => a,
        _ => b,
    }
}

fn inverse_length<const N: usize>(vector: [f64; N]) -> f64 {
    1.0 / special::length(&vector)
}
