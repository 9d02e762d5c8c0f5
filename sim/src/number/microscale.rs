//! Microscaling, as gfx950 has it: floats of 4, 6 and 8 bits, of which a block shares a power of two.
//!
//! The formats are those of the OCP's MX specification. They are packed with no gaps, lowest first.

use amdsim_ir::FloatKind;

use super::float::{from_f64, to_f64};
use super::fp8::{BF8, FP8, Fp8};
use super::low_bits;

/// How many factors of a scaled matrix instruction share a scale. Each lane holds as many.
pub(crate) const BLOCK: usize = 32;
/// The scale that stands for 1.
pub(crate) const UNIT_SCALE: u8 = 127;

/// A float of at most 8 bits. They are in the order in which `cbsz` and `blgp` number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::FromRepr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Narrow {
    /// E4M3.
    Fp8,
    /// E5M2.
    Bf8,
    /// E2M3.
    Fp6,
    /// E3M2.
    Bf6,
    /// E2M1.
    Fp4,
}

impl Narrow {
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Fp8 | Self::Bf8 => 8,
            Self::Fp6 | Self::Bf6 => 6,
            Self::Fp4 => 4,
        }
    }

    fn fraction_bits(self) -> u32 {
        match self {
            Self::Fp8 | Self::Fp6 => FP8,
            Self::Bf8 | Self::Bf6 => BF8,
            Self::Fp4 => 1,
        }
    }

    /// The format, if it has 8 bits. Only those have an infinity or a NaN.
    fn as_byte(self) -> Option<Fp8> {
        (self.bits() == 8).then(|| Fp8 { fraction_bits: self.fraction_bits(), is_fnuz: false })
    }

    fn sign(self) -> u8 {
        1 << (self.bits() - 1)
    }

    /// The dwords of one block.
    pub(crate) fn block_dwords(self) -> usize {
        BLOCK * self.bits() as usize / 32
    }

    pub(crate) fn value(self, code: u8) -> f64 {
        if let Some(format) = self.as_byte() {
            return format.value(code);
        }
        let fraction_bits = self.fraction_bits() as i32;
        let exponent_bits = self.bits() as i32 - 1 - fraction_bits;
        let bias = (1 << (exponent_bits - 1)) - 1;
        let unsigned = i32::from(code & (self.sign() - 1));
        let exponent = (unsigned >> fraction_bits).max(1);
        let significand = unsigned - ((exponent - 1) << fraction_bits);
        let magnitude = libm::scalbn(significand.into(), exponent - bias - fraction_bits);
        if code & self.sign() == 0 { magnitude } else { -magnitude }
    }

    /// The nearest code, ties to even. Too large a value gives the largest if the format has
    /// nothing beyond, or if the conversion `saturates`.
    fn nearest(self, value: f64, saturates: bool) -> u8 {
        if let Some(format) = self.as_byte() {
            return format.narrowed(value, saturates);
        }
        let is_near_enough = |&code: &u8| {
            let middle = (self.value(code) + self.value(code + 1)) / 2.0;
            value.abs() < middle || value.abs() == middle && code % 2 == 0
        };
        let largest = self.sign() - 1;
        let code = (0..largest).find(is_near_enough).unwrap_or(largest);
        if value.is_sign_negative() { self.sign() | code } else { code }
    }

    /// Where a scaled matrix instruction with `side` rows finds the factor at `index` of the block
    /// whose scale `lane` holds: a lane, and an index among that lane's factors.
    ///
    /// A lane holds its own block, but for 8-bit factors. Those are dealt out in runs of 16: the
    /// first half of a row goes to the first runs of its lanes, and the other half to the second.
    pub(crate) fn holder(self, side: usize, lane: usize, index: usize) -> (usize, usize) {
        const RUN: usize = BLOCK / 2;
        if self.bits() < 8 {
            return (lane, index);
        }
        let lanes_of_row = 64 / side;
        let run = (lane / side * BLOCK + index) / RUN;
        (run % lanes_of_row * side + lane % side, run / lanes_of_row * RUN + index % RUN)
    }
}

/// The power of two that a scale in the format E8M0 stands for.
pub(crate) fn power(scale: u8) -> f64 {
    match scale {
        u8::MAX => f64::NAN,
        _ => libm::scalbn(1.0, i32::from(scale) - i32::from(UNIT_SCALE)),
    }
}

/// The scale in a `float`, which is its exponent alone.
pub(crate) fn scale_in(float: u64) -> u8 {
    (float >> 23) as u8
}

/// The element at `index` of those of `bits` bits, at most 32, that are packed into dwords.
pub(crate) fn packed_element(dword: impl Fn(usize) -> u32, bits: u32, index: usize) -> u64 {
    let start = index * bits as usize;
    let last = (start + bits as usize - 1) / 32;
    let pair = u64::from(dword(start / 32)) | u64::from(dword(last)) << 32;
    pair >> (start % 32) & low_bits(bits)
}

/// Sets the element at `index` of those of `bits` bits, at most 32, that are packed into `dwords`.
pub(crate) fn set_packed_element(dwords: &mut [u32], bits: u32, index: usize, element: u64) {
    let start = index * bits as usize;
    let mask = low_bits(bits) << (start % 32);
    let moved = element << (start % 32) & mask;
    for (dword, shift) in dwords[start / 32..].iter_mut().zip([0, 32]) {
        *dword = *dword & !(mask >> shift) as u32 | (moved >> shift) as u32;
    }
}

/// One of the `cvt.scalef32` conversions that round to nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conversion {
    pub(crate) narrow: Narrow,
    pub(crate) wide: FloatKind,
    /// Whether the wide format is the result's.
    pub(crate) widens: bool,
    /// How many numbers it converts.
    pub(crate) count: usize,
}

impl Conversion {
    /// The conversion whose name goes on with `words`, such as `pk`, `f16` and `fp8`.
    pub(crate) fn named<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (count, result) = match words.next()? {
            "pk" => (2, words.next()?),
            "pk32" | "2xpk16" => (BLOCK, words.next()?),
            result => (1, result),
        };
        let source = words.next()?;
        let widens = source.parse::<Narrow>().is_ok();
        let (narrow, wide) = if widens { (source, result) } else { (result, source) };
        let wide = match wide {
            "f32" => FloatKind::Float,
            "f16" => FloatKind::Half,
            "bf16" => FloatKind::Bfloat,
            _ => return None,
        };
        Some(Self { narrow: narrow.parse().ok()?, wide, widens, count })
    }

    /// The bits of each number that it reads.
    pub(crate) fn source_bits(self) -> u32 {
        if self.widens { self.narrow.bits() } else { self.wide.bits() }
    }

    /// The bits of each number that it makes.
    pub(crate) fn result_bits(self) -> u32 {
        if self.widens { self.wide.bits() } else { self.narrow.bits() }
    }

    /// How many operands hold its numbers. Those of two operands alternate in the result.
    pub(crate) fn sources(self) -> usize {
        if !self.widens && self.wide == FloatKind::Float { 2 } else { 1 }
    }

    /// Converts one number. Widening multiplies by the scale, and narrowing divides by it.
    pub(crate) fn apply(self, bits: u64, scale: u8, saturates: bool) -> u64 {
        if self.widens {
            from_f64(self.wide, self.narrow.value(bits as u8) * power(scale))
        } else {
            self.narrow.nearest(to_f64(self.wide, bits) / power(scale), saturates).into()
        }
    }

    /// Whether AMD's manual and its emulator leave no doubt about the result of [`apply`](Self::apply).
    pub(crate) fn is_specified(self, bits: u64, scale: u8) -> bool {
        self.widens || !(to_f64(self.wide, bits) / power(scale)).is_nan()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_has_its_published_range() {
        let ranges =
            [(Narrow::Fp6, 7.5, 0.125), (Narrow::Bf6, 28.0, 0.0625), (Narrow::Fp4, 6.0, 0.5)];
        for (format, largest, least) in ranges {
            assert_eq!(format.value(format.sign() - 1), largest);
            assert_eq!(format.value(format.sign() + 1), -least);
            assert_eq!(format.nearest(f64::INFINITY, false), format.sign() - 1);
            for code in 0..2 * format.sign() {
                assert_eq!(format.nearest(format.value(code), false), code);
            }
        }
    }

    #[test]
    fn an_element_may_lie_in_two_dwords() {
        let mut dwords = [0, u32::MAX];
        set_packed_element(&mut dwords, 6, 5, 0b10_0110);
        assert_eq!(dwords, [0x8000_0000, 0xffff_fff9]);
        assert_eq!(packed_element(|at| dwords[at], 6, 5), 0b10_0110);
    }
}
