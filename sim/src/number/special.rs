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
