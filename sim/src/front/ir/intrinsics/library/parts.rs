//! The maths functions that take a float apart or work on its bits. A second result goes through
//! a pointer.

use amdsim_ir::{Flags, FloatKind};

use super::maths::{LGAMMA, REMAINDER};
use super::transfer::store_result;
use crate::effects::Effects;
use crate::emit::{Dependence, Emitter, Lowered, Regs, Tolerance};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::elementary::{HALF_TURNS, SINE_AND_COSINE, pair};
use crate::front::ir::intrinsics::generic::float::{
    FLOOR, exponent, format_of, measure, part, split_whole,
};
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::number::Scalar;
use crate::number::float::{from_f64, quiet_nan, sign_bit, to_f64};

pub(super) const ROWS: &[Row] = &[
    row("sincos", "F(F,p)", |e, c| two(e, c, |e, c| Ok(pair(e, c, SINE_AND_COSINE))))
        .does(Effects::WRITES),
    row("sincospi", "F(F,p)", |e, c| two(e, c, |e, c| Ok(pair(e, c, HALF_TURNS))))
        .does(Effects::WRITES),
    row("modf", "F(F,p)", |e, c| two(e, c, |e, c| Ok(split_whole(e, c)))).does(Effects::WRITES),
    row("fract", "F(F,p)", |e, c| two(e, c, |e, c| Ok([fraction(e, c)?, FLOOR(e, c)?])))
        .does(Effects::WRITES),
    row("frexp", "F(F,p)", |e, c| {
        two(e, c, |e, c| {
            Ok([part(e, c, |[a]| libm::frexp(a).0), c.map(|[a]| exponent(e, Scalar::I32, a))?])
        })
    })
    .does(Effects::WRITES),
    row("remquo", "F(F,F,p)", |e, c| two(e, c, |e, c| Ok([REMAINDER(e, c)?, quotient(e, c)?])))
        .does(Effects::WRITES),
    row("lgamma_r", "F(F,p)", |e, c| {
        two(e, c, |e, c| Ok([LGAMMA(e, c)?, c.map(|[a]| measure(e, Scalar::I32, a, gamma_sign))?]))
    })
    .does(Effects::WRITES),
    row("ilogb", "I(F)", |e, c| {
        let value = |a: f64| if a.is_nan() { i32::MAX } else { libm::ilogb(a) } as u64;
        c.map(|[a]| measure(e, c.results[0], a, value))
    }),
    row("nextafter", "F(F,F)", next_after),
    row("nan", "F(I)", |e, c| {
        let nan = c.results[0].format().map_or(0, quiet_nan);
        let with_payload = move |x: &[u64]| Some(nan | x[0] & ((1 << nan.trailing_zeros()) - 1));
        c.map(|[code]| e.map_bits(c.results[0], &[code], Dependence::Bits(1), with_payload))
    }),
];

fn two(
    e: &mut Emitter,
    call: &CallSite,
    results: fn(&mut Emitter, &CallSite) -> Lowered<[Regs; 2]>,
) -> Lowered {
    let [returned, stored] = results(e, call)?;
    store_result(e, call, &stored)?;
    Ok(returned)
}

/// What a float has above its floor, which never rounds up to 1.
fn fraction(e: &mut Emitter, call: &CallSite) -> Lowered {
    let format = format_of(call.arg(0));
    let below_one = to_f64(format, from_f64(format, 1.0) - 1);
    let value = move |[a]: [f64; 1]| {
        if a == 0.0 || a.is_infinite() {
            0f64.copysign(a)
        } else {
            libm::fminimum(a - a.floor(), below_one)
        }
    };
    let tolerance = Tolerance { monotone: false, ..Tolerance::exact(call.flags) };
    call.map(|[a]| e.real(a.scalar, [a], tolerance.clone(), value))
}

/// The sign and the low seven bits of the quotient that `remainder` rounds to.
fn quotient(e: &mut Emitter, call: &CallSite) -> Lowered {
    on_bits(e, call, Scalar::I32, Tolerance::exact(Flags::empty()), |_, [a, b], _| {
        (libm::remquo(a, b).1 % 128) as u64
    })
}

fn gamma_sign(a: f64) -> u64 {
    if a <= 0.0 && a == a.floor() { 0 } else { libm::lgamma_r(a).1 as u64 }
}

fn next_after(e: &mut Emitter, call: &CallSite) -> Lowered {
    on_bits(e, call, call.results[0], Tolerance::exact(call.flags), |format, [from, to], bits| {
        match from {
            _ if from.is_nan() || to.is_nan() => quiet_nan(format),
            _ if from == to => bits[1],
            0.0 => bits[1] & sign_bit(format) | 1,
            _ if (from < to) == (from > 0.0) => bits[0] + 1,
            _ => bits[0] - 1,
        }
    })
}

/// A `scalar` from the format of two floats, their values and their bits.
fn on_bits(
    e: &mut Emitter,
    call: &CallSite,
    scalar: Scalar,
    tolerance: Tolerance,
    value: fn(FloatKind, [f64; 2], &[u64]) -> u64,
) -> Lowered {
    let format = format_of(call.arg(0));
    call.map(|ins: [Reg; 2]| {
        e.float_op(ins, tolerance.clone(), |e, ins, dependence| {
            e.map_bits(scalar, &ins, dependence, move |x| {
                Some(value(format, [x[0], x[1]].map(|bits| to_f64(format, bits)), x))
            })
        })
    })
}
