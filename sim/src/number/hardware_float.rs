//! The hardware's float instructions that no library has.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use amdsim_ir::FloatKind;
use num_bigint::BigInt;

use super::float::{flushed, from_f64, rounded, to_f64};

/// The sine of `turns` whole turns, which is exact at every quarter.
pub(crate) fn sine(turns: f64) -> f64 {
    let near = if turns.abs() < 0.5 { turns } else { turns - turns.round() };
    let folded = if near.abs() > 0.25 { 0.5f64.copysign(near) - near } else { near };
    libm::sin(TAU * folded)
}

pub(crate) fn median([a, b, c]: [f64; 3]) -> f64 {
    let min = libm::fminimum_num;
    let max = libm::fmaximum_num;
    if a.is_nan() || b.is_nan() || c.is_nan() {
        min(min(a, b), c)
    } else {
        max(min(a, b), min(max(a, b), c))
    }
}

/// The face of a cube map that a direction meets, twice the major axis, and the two coordinates.
pub(crate) fn cube([x, y, z]: [f64; 3]) -> [f64; 4] {
    if z.abs() >= x.abs() && z.abs() >= y.abs() {
        if z < 0.0 { [5.0, 2.0 * z, -x, -y] } else { [4.0, 2.0 * z, x, -y] }
    } else if y.abs() >= x.abs() {
        if y < 0.0 { [3.0, 2.0 * y, x, -z] } else { [2.0, 2.0 * y, x, z] }
    } else if x < 0.0 {
        [1.0, 2.0 * x, z, -y]
    } else {
        [0.0, 2.0 * x, -z, -y]
    }
}

/// The bits of 2/π that the hardware has, and how many `trig.preop` gives at once.
pub(crate) const TABLE_BITS: i32 = 1201;

pub(crate) const SEGMENT: i32 = 53;

pub(crate) fn exponent_field(bits: u64) -> i32 {
    (bits >> 52 & 0x7ff) as i32
}

/// The leading bits of 2/π that play no part in reducing the double `bits`, or in this segment.
pub(crate) fn segment_start(bits: u64, segment: u64) -> i32 {
    (segment & 31) as i32 * SEGMENT + (exponent_field(bits) - 1077).max(0)
}

pub(crate) fn two_over_pi(bits: u64, segment: u64) -> f64 {
    static TABLE: LazyLock<BigInt> = LazyLock::new(|| {
        // Machin's formula, in fixed point with spare bits.
        let one = BigInt::from(1) << (TABLE_BITS + 64);
        let arccot = |x: i32| -> BigInt {
            let powers = std::iter::successors(Some(&one / x), |power| Some(-power / (x * x)));
            powers.take(TABLE_BITS as usize).zip(0..).map(|(power, n)| power / (2 * n + 1)).sum()
        };
        (&one << (TABLE_BITS + 1)) / (16 * arccot(5) - 4 * arccot(239))
    });
    let end = segment_start(bits, segment) + SEGMENT;
    let digits = ((&*TABLE << end) >> TABLE_BITS).iter_u64_digits().next().unwrap_or(0);
    let boost = if exponent_field(bits) >= 1968 { 128 } else { 0 };
    libm::scalbn((digits % (1 << SEGMENT)) as f64, boost - end)
}

/// The cosine of `turns` whole turns.
pub(crate) fn cosine(turns: f64) -> f64 {
    sine(0.25 - (turns - turns.round()).abs())
}

/// What `value` has above its floor. It never rounds up to 1 in `format`.
pub(crate) fn fraction(format: FloatKind, value: f64) -> f64 {
    let below_one = to_f64(format, from_f64(format, 1.0) - 1);
    (value - value.floor()).clamp(0.0, below_one)
}

/// The product of DirectX 9, in which zero times anything is +0.
pub(crate) fn legacy_product(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}

/// `a * b + c` with the product rounded and flushed, as `v_mad_f32` does it.
pub(crate) fn unfused_multiply_add(format: FloatKind, [a, b, c]: [f64; 3]) -> f64 {
    flushed(format, rounded(format, a * b)) + c
}
