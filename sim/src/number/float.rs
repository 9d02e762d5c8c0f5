//! Float formats up to 64 bits. Each converts to `f64` exactly.
//!
//! Arithmetic gives one quiet NaN, so that results do not depend on the host.

use std::ops::{Add, Div, Mul, Sub};

use amdsim_ir::FloatKind;
use half::bf16;
use num_bigint::{BigInt, Sign};

use super::{Word, half_float, low_bits};

/// The number of stored fraction bits.
pub(crate) fn fraction_bits(format: FloatKind) -> u32 {
    match format {
        FloatKind::Half => 10,
        FloatKind::Bfloat => 7,
        FloatKind::Float => 23,
        _ => 52,
    }
}

/// The sign bit.
pub(crate) fn sign_bit(format: FloatKind) -> u64 {
    1 << (format.bits() - 1)
}

/// The bits of +infinity, which are also the exponent field.
pub(crate) fn infinity(format: FloatKind) -> u64 {
    low_bits(format.bits() - 1) & !low_bits(fraction_bits(format))
}

/// The NaN that arithmetic gives.
pub(crate) fn quiet_nan(format: FloatKind) -> u64 {
    infinity(format) | 1 << (fraction_bits(format) - 1)
}

/// Whether the float is denormal and not zero.
pub(crate) fn is_denormal(format: FloatKind, bits: u64) -> bool {
    bits & infinity(format) == 0 && bits & !sign_bit(format) != 0
}

/// The one bit of an `llvm.is.fpclass` mask that accepts this float. It does not branch.
#[inline(always)]
pub(crate) fn class(format: FloatKind, bits: u64) -> u32 {
    let magnitude = bits & !sign_bit(format);
    let reaches = |least: u64| u32::from(magnitude >= least);
    let distance = reaches(1) + reaches(1 << fraction_bits(format)) + reaches(infinity(format));
    let number = if bits & sign_bit(format) == 0 { 64 << distance } else { 32 >> distance };
    if magnitude > infinity(format) { 1 + reaches(quiet_nan(format)) } else { number }
}

/// The value of a float's bits.
#[inline(always)]
pub(crate) fn to_f64(format: FloatKind, bits: u64) -> f64 {
    match format {
        FloatKind::Half => f64::from(half_float::widen(bits as u32)),
        FloatKind::Bfloat => bf16::from_bits(bits as u16).to_f64_const(),
        FloatKind::Float => f64::from(f32::from_bits(bits as u32)),
        _ => f64::from_bits(bits),
    }
}

/// The nearest float, ties to even.
#[inline(always)]
pub(crate) fn from_f64(format: FloatKind, value: f64) -> u64 {
    match format {
        _ if value.is_nan() => quiet_nan(format),
        FloatKind::Half => half_float::narrow(round_to_odd(value)).into(),
        FloatKind::Bfloat => bf16::from_f32_const(round_to_odd(value)).to_bits().into(),
        FloatKind::Float => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// `value` at the precision of `format`.
pub(crate) fn rounded(format: FloatKind, value: f64) -> f64 {
    to_f64(format, from_f64(format, value))
}

/// `value`, or a zero of its sign if it is denormal in `format`.
pub(crate) fn flushed(format: FloatKind, value: f64) -> f64 {
    if is_denormal(format, from_f64(format, value)) { 0f64.copysign(value) } else { value }
}

/// Truncates and sets the last bit if that lost anything, so that rounding again is exact.
#[inline]
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value {
        return nearest;
    }
    let overshot = f64::from(nearest).abs() > value.abs();
    f32::from_bits((nearest.to_bits() - u32::from(overshot)) | 1)
}

/// `a + b`, with the last bit set if the sum is inexact, so that rounding again is exact.
pub(crate) fn sum_to_odd(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let (large, small) = if a.abs() < b.abs() { (b, a) } else { (a, b) };
    match small - (sum - large) {
        _ if sum.to_bits() & 1 == 1 || !sum.is_finite() => sum,
        lost if lost > 0.0 => sum.next_up(),
        lost if lost < 0.0 => sum.next_down(),
        _ => sum,
    }
}

/// The nearest float to an integer.
pub(crate) fn from_int(format: FloatKind, negative: bool, magnitude: u128) -> u64 {
    if let Ok(small) = u32::try_from(magnitude) {
        return from_f64(format, if negative { -f64::from(small) } else { small.into() });
    }
    // A narrower format is rounded through 53 bits with a sticky last bit.
    let excess = (128 - magnitude.leading_zeros()).saturating_sub(53);
    let sticky = u128::from(magnitude.trailing_zeros() < excess);
    let odd = ((magnitude >> excess) | sticky) << excess;
    let value = if format == FloatKind::Double { magnitude as f64 } else { odd as f64 };
    from_f64(format, if negative { -value } else { value })
}

/// The float nearest to an integer of any size.
pub(crate) fn from_big(format: FloatKind, value: &BigInt) -> u64 {
    // What lies below the top 53 bits only matters for being zero or not, but to a `double`.
    let kept = if format == FloatKind::Double { 64 } else { 53 };
    let excess = value.bits().saturating_sub(kept);
    let sticky = u64::from(value.trailing_zeros().is_some_and(|zeros| zeros < excess));
    let top = (value.magnitude() >> excess).iter_u64_digits().next().unwrap_or(0) | sticky;
    let magnitude = libm::scalbn(top as f64, excess.min(2048) as i32);
    from_f64(format, if value.sign() == Sign::Minus { -magnitude } else { magnitude })
}

/// A finite float without its fraction.
pub(crate) fn whole_part(value: f64) -> Option<BigInt> {
    let excess = libm::ilogb(value).saturating_sub(62).max(0);
    value.is_finite().then(|| BigInt::from(libm::scalbn(value, -excess) as i64) << excess)
}

/// A format that the host computes in.
pub(crate) trait Real:
    Copy
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// The lane that holds it.
    type Bits: Word;

    fn of(bits: Self::Bits) -> Self;
    /// The bits, with every NaN made the same.
    fn bits(self) -> Self::Bits;
}

macro_rules! real {
    ($real:ty, $bits:ty, $nan:literal) => {
        impl Real for $real {
            type Bits = $bits;

            #[inline(always)]
            fn of(bits: $bits) -> Self {
                Self::from_bits(bits)
            }
            #[inline(always)]
            fn bits(self) -> $bits {
                if self.is_nan() { $nan } else { self.to_bits() }
            }
        }
    };
}

real!(f32, u32, 0x7fc0_0000);
real!(f64, u64, 0x7ff8_0000_0000_0000);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_formats_round_once() {
        let just_above_tie = 1.0 + 2f64.powi(-11) + 2f64.powi(-40);
        assert_eq!(from_f64(FloatKind::Half, just_above_tie), 0x3c01);
        assert_eq!(from_f64(FloatKind::Half, 1.0 + 2f64.powi(-11)), 0x3c00);
        assert_eq!(from_f64(FloatKind::Half, 1e300), 0x7c00);
        assert_eq!(from_int(FloatKind::Float, false, (1 << 63) + (1 << 39) + 1), 0x5f00_0001);
    }
}
