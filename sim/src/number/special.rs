//! The functions of OpenCL that C's library lacks, with the special values of its section 7.5.1.

use std::f64::consts::PI;

/// The sine of `x` half-turns.
pub(crate) fn sinpi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0);
    let folded = if turn.abs() > 0.5 { 1f64.copysign(turn) - turn } else { turn };
    if folded == 0.0 { 0f64.copysign(x) } else { libm::sin(PI * folded) }
}

/// The cosine of `x` half-turns.
pub(crate) fn cospi(x: f64) -> f64 {
    match libm::remainder(x, 2.0).abs() {
        turn @ ..=0.25 => libm::cos(PI * turn),
        turn => libm::sin(PI * (0.5 - turn)),
    }
}

/// The tangent of `x` half-turns.
pub(crate) fn tanpi(x: f64) -> f64 {
    sinpi(x) / cospi(x)
}

/// `x` to the power of `y`, as `exp(y * log(x))` defines it.
pub(crate) fn powr(x: f64, y: f64) -> f64 {
    if (y * libm::log(x)).is_nan() { f64::NAN } else { libm::pow(x.abs(), y) }
}

/// The `n`th root of `x`.
pub(crate) fn rootn(x: f64, n: f64) -> f64 {
    let is_odd = n % 2.0 != 0.0;
    if n == 0.0 || x < 0.0 && !is_odd {
        return f64::NAN;
    }
    // The error of `1 / n` grows with the exponent, so the most of that is divided exactly.
    let whole = (f64::from(libm::frexp(x).1) / n).trunc();
    let rest = libm::scalbn(x.abs(), -(whole * n) as i32);
    let root = libm::scalbn(libm::pow(rest, 1.0 / n), whole as i32);
    if is_odd { root.copysign(x) } else { root }
}

/// The exponent of `x`, as a float.
pub(crate) fn logb(x: f64) -> f64 {
    match x {
        0.0 => f64::NEG_INFINITY,
        _ if x.is_finite() => libm::ilogb(x).into(),
        _ => x.abs(),
    }
}

/// The length of a vector, without overflow or underflow on the way.
pub(crate) fn length(vector: &[f64]) -> f64 {
    vector.iter().fold(0.0, |length, &element| libm::hypot(length, element))
}

/// `element` of `vector`, once that has length 1.
pub(crate) fn normalized(element: f64, vector: [f64; 4]) -> f64 {
    let largest = vector.iter().fold(0.0, |largest, x| libm::fmaximum(largest, x.abs()));
    let scaled = |x: f64| if x.is_infinite() { x.signum() } else { x / largest };
    if largest == 0.0 { element } else { scaled(element) / length(&vector.map(scaled)) }
}
