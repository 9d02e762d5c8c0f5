//! Conversions between `half` and `float` that have no branches, so that loops over lanes vectorise.

const SIGN: u32 = 0x8000;
const INFINITY: u32 = 0x7c00;
const QUIET_NAN: u32 = 0x7e00;
const LEAST_NORMAL: u32 = 0x0400;
/// The fraction bits that a `float` has more.
const EXTRA_BITS: u32 = 13;
/// The difference of the two exponents' biases, in its place in a `float`.
const REBIAS: u32 = (127 - 15) << 23;
/// The value of a denormal's last bit.
const QUANTUM: f32 = 1.0 / (1 << 24) as f32;

/// The value of a half's `bits`.
#[inline(always)]
pub(crate) fn widen(bits: u32) -> f32 {
    let magnitude = bits & (SIGN - 1);
    let denormal = (magnitude as i32 as f32 * QUANTUM).to_bits();
    let rebias = if magnitude < INFINITY { REBIAS } else { 2 * REBIAS };
    let normal = (magnitude << EXTRA_BITS) + rebias;
    f32::from_bits(if magnitude < LEAST_NORMAL { denormal } else { normal } | (bits & SIGN) << 16)
}

/// The bits of the nearest half, ties to even. Every NaN gives the same.
#[inline(always)]
pub(crate) fn narrow(value: f32) -> u32 {
    let magnitude = value.abs().to_bits();
    // The last bit of 0.5 has the value of a denormal's, so the host rounds as a half would.
    let denormal = (value.abs() + 0.5).to_bits().wrapping_sub(0.5f32.to_bits());
    let to_even = (1 << (EXTRA_BITS - 1)) - 1 + (magnitude >> EXTRA_BITS & 1);
    let normal = (magnitude.wrapping_sub(REBIAS).wrapping_add(to_even) >> EXTRA_BITS).min(INFINITY);
    let is_denormal = magnitude < (LEAST_NORMAL << EXTRA_BITS) + REBIAS;
    let number = if is_denormal { denormal } else { normal } | value.to_bits() >> 16 & SIGN;
    if value.is_nan() { QUIET_NAN } else { number }
}

#[cfg(test)]
mod tests {
    use half::f16;

    use super::*;

    #[test]
    fn every_half_is_widened_exactly() {
        for bits in 0..=u16::MAX {
            let (ours, expected) = (widen(bits.into()), f16::from_bits(bits).to_f32());
            let is_same =
                ours.to_bits() == expected.to_bits() || ours.is_nan() && expected.is_nan();
            assert!(is_same, "{bits:#x} gives {ours}");
        }
    }

    #[test]
    fn floats_at_and_beside_every_tie_round_as_the_half_crate_says() {
        for high in 0..1u32 << 20 {
            for low in [0, 1, 0xfff] {
                let value = f32::from_bits(high << 12 | low);
                let expected = if value.is_nan() { 0x7e00 } else { f16::from_f32(value).to_bits() };
                assert_eq!(narrow(value), u32::from(expected), "{value:e}");
            }
        }
    }

    #[test]
    fn arithmetic_through_float_rounds_as_it_does_through_double() {
        use amdsim_ir::FloatKind::Half;

        use crate::number::float::{from_f64, to_f64};

        for a in (0..0x1_0000).step_by(37) {
            for b in (0..0x1_0000).step_by(101) {
                let (x, y) = (widen(a), widen(b));
                let (p, q) = (to_f64(Half, a.into()), to_f64(Half, b.into()));
                let ours = [x + y, x * y, x / y, x.sqrt()].map(|it| u64::from(narrow(it)));
                let expected = [p + q, p * q, p / q, p.sqrt()].map(|it| from_f64(Half, it));
                assert_eq!(ours, expected, "{a:#x} and {b:#x}");
            }
        }
    }
}
