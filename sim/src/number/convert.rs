//! The hardware's conversions that clamp and normalise.

use super::signed;

/// A float from -1 to 1 as a signed 16-bit fraction.
pub(crate) fn to_snorm16(value: f64) -> u64 {
    (value.clamp(-1.0, 1.0) * 32767.0).round_ties_even() as i16 as u64
}

/// A float from 0 to 1 as an unsigned 16-bit fraction.
pub(crate) fn to_unorm16(value: f64) -> u64 {
    ((value * 65535.0).round_ties_even() as u16).into()
}

/// The `i16` that is nearest to an `i32`.
pub(crate) fn clamp_to_i16(word: u64) -> u64 {
    signed(word, 32).clamp(i16::MIN.into(), i16::MAX.into()) as u64
}

/// The `u16` that is nearest to a `u32`.
pub(crate) fn clamp_to_u16(word: u64) -> u64 {
    word.min(u16::MAX.into())
}

/// `word` with the byte at `position` replaced by the one nearest to `value`.
pub(crate) fn insert_nearest_byte(value: f64, position: u64, word: u64) -> u64 {
    let byte = value.round_ties_even() as u8;
    let low = 8 * (position & 3);
    word & !(0xff << low) | u64::from(byte) << low
}

/// A signed 4-bit number of sixteenths.
pub(crate) fn from_sixteenths(word: u64) -> f32 {
    signed(word, 4) as f32 / 16.0
}
