//! OpenCL types, the numbers that a test lists, and how near a result must be.

use std::str::FromStr;

use half::f16;

use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Signed,
    Unsigned,
    Float,
}

/// A scalar or vector type, such as `uchar3`.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    class: Class,
    scalar_bytes: usize,
    lanes: usize,
}

/// How far a result may be from the expected one.
#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    Absolute(f64),
    Ulps(f64),
}

/// piglit's way to say that any float will do.
const ANY_FLOAT: f64 = 16_777_216.0;

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let scalar = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let class = match scalar {
            "half" | "float" | "double" => Class::Float,
            _ if scalar.starts_with('u') => Class::Unsigned,
            _ => Class::Signed,
        };
        let scalar_bytes = match scalar.trim_start_matches('u') {
            "char" => 1,
            "short" | "half" => 2,
            "int" | "float" => 4,
            "long" | "double" => 8,
            _ => return Err(format!("unknown type `{text}`")),
        };
        Ok(Self { class, scalar_bytes, lanes: text[scalar.len()..].parse().unwrap_or(1) })
    }
}

impl Type {
    /// The bytes of one element. A vector of three takes the room of four.
    pub fn size(self) -> usize {
        self.scalar_bytes * self.lanes.next_power_of_two()
    }

    /// The byte ranges of the scalars in `count` elements.
    pub fn scalars(self, count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        (0..count * self.lanes).map(move |index| {
            let start = index / self.lanes * self.size() + index % self.lanes * self.scalar_bytes;
            start..start + self.scalar_bytes
        })
    }

    /// The bytes of `count` elements, for which `words` are repeated as often as needed.
    pub fn encode(self, count: usize, words: &[&str]) -> Result<Vec<u8>> {
        let mut bytes = vec![0; count * self.size()];
        for (range, word) in self.scalars(count).zip(words.iter().cycle()) {
            let bits = match (self.class, self.scalar_bytes) {
                (Class::Float, 2) => f16::from_f64(float(word)?).to_bits().into(),
                (Class::Float, 4) => (float(word)? as f32).to_bits().into(),
                (Class::Float, _) => float(word)?.to_bits(),
                _ => integer(word)? as u64,
            };
            bytes[range].copy_from_slice(&bits.to_le_bytes()[..self.scalar_bytes]);
        }
        Ok(bytes)
    }

    /// Describes how the scalar `found` misses `expected`, if it does. As in piglit, the sign of a
    /// zero and the payload of a NaN do not count.
    pub fn mismatch(self, found: &[u8], expected: &[u8], tolerance: Tolerance) -> Option<String> {
        let [found, expected] =
            [found, expected].map(|bytes| bytes.iter().rfold(0, |all, &b| all << 8 | u64::from(b)));
        let (Tolerance::Absolute(slack) | Tolerance::Ulps(slack)) = tolerance;
        if self.class != Class::Float {
            let [found, expected] = [found, expected].map(|bits| self.as_integer(bits));
            let near = found.abs_diff(expected) <= slack as u128;
            return (!near).then(|| format!("{found}, not {expected}"));
        }
        let [value, wanted] = [found, expected].map(|bits| self.as_float(bits));
        let near = if slack >= ANY_FLOAT {
            true
        } else if !wanted.is_finite() {
            value == wanted || value.is_nan() && wanted.is_nan()
        } else {
            let unit = match tolerance {
                Tolerance::Absolute(_) => 1.0,
                Tolerance::Ulps(_) => self.ulp(expected),
            };
            (value - wanted).abs() <= slack * unit
        };
        (!near).then(|| format!("{value:e}, not {wanted:e} ({tolerance:?})"))
    }

    /// The step from a finite float away from zero, or towards it at the largest.
    fn ulp(self, bits: u64) -> f64 {
        let next = if self.as_float(bits + 1).is_finite() { bits + 1 } else { bits - 1 };
        (self.as_float(next) - self.as_float(bits)).abs()
    }

    fn as_integer(self, bits: u64) -> i128 {
        let unused = 64 - 8 * self.scalar_bytes;
        match self.class {
            Class::Signed => ((bits << unused) as i64 >> unused).into(),
            _ => bits.into(),
        }
    }

    fn as_float(self, bits: u64) -> f64 {
        match self.scalar_bytes {
            2 => f16::from_bits(bits as u16).into(),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

/// The sign of a number and the rest, in lower case.
fn split_sign(word: &str) -> (i8, String) {
    (if word.starts_with('-') { -1 } else { 1 }, word.trim_start_matches(['-', '+']).to_lowercase())
}

/// An integer as C writes it.
fn integer(word: &str) -> Result<i128> {
    let (sign, digits) = split_sign(word);
    let radix = if digits.starts_with('0') { 8 } else { 10 };
    let (digits, radix) = digits.strip_prefix("0x").map_or((&*digits, radix), |hex| (hex, 16));
    Ok(i128::from(sign) * i128::from_str_radix(digits, radix)?)
}

/// A float as C writes it.
fn float(word: &str) -> Result<f64> {
    let (sign, digits) = split_sign(word);
    let Some(hex) = digits.strip_prefix("0x") else { return Ok(word.parse()?) };
    let (mantissa, exponent) = hex.split_once('p').unwrap_or((hex, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16)? as f64;
    let exponent = exponent.parse::<i32>()? - 4 * fraction.len() as i32;
    Ok(f64::from(sign) * libm::scalbn(mantissa, exponent))
}
