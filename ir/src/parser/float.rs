//! Float literals, in the forms of LLVM 7 to 22 and in those that came after.

use num_bigint::BigUint;

use crate::FloatKind;

/// The bits of `text` in the format `kind`, unless it is no value of that format.
pub(super) fn parse(text: &str, kind: FloatKind) -> Option<u128> {
    if let Some(digits) = text.strip_prefix("f0x") {
        return bit_pattern(digits, kind);
    }
    match text.strip_prefix("0x") {
        Some(digits) if !digits.contains('.') => old_hexadecimal(digits, kind),
        _ => Format::of(kind)?.number(text),
    }
}

fn bit_pattern(digits: &str, kind: FloatKind) -> Option<u128> {
    let bits = u128::from_str_radix(digits, 16).ok()?;
    (bits.checked_shr(kind.bits()).unwrap_or(0) == 0).then_some(bits)
}

/// A letter and the bits of that format, or the bits of a double that has the same value.
fn old_hexadecimal(digits: &str, kind: FloatKind) -> Option<u128> {
    match (digits.split_at(1), kind) {
        (("H", digits), FloatKind::Half)
        | (("R", digits), FloatKind::Bfloat)
        | (("K", digits), FloatKind::X86Fp80) => bit_pattern(digits, kind),
        // The literals of `fp128` and `ppc_fp128` give their low 64 bits first.
        (("L", digits), FloatKind::Fp128) | (("M", digits), FloatKind::PpcFp128) => {
            let (low, high) = digits.split_at(if digits.len() < 16 { 0 } else { 16 });
            let half = |digits| bit_pattern(&format!("0{digits}"), FloatKind::Double);
            Some(half(high)? << 64 | half(low)?)
        }
        _ => {
            let double = u64::from_str_radix(digits, 16).ok()?;
            match kind {
                FloatKind::Double => Some(double.into()),
                FloatKind::Half | FloatKind::Bfloat | FloatKind::Float => {
                    Format::of(kind)?.narrow(double)
                }
                _ => None,
            }
        }
    }
}

/// A binary format with one sign bit.
#[derive(Clone, Copy)]
struct Format {
    kind: FloatKind,
    exponent_bits: u32,
    fraction_bits: u32,
}

impl Format {
    fn of(kind: FloatKind) -> Option<Self> {
        let (exponent_bits, fraction_bits) = match kind {
            FloatKind::Half => (5, 10),
            FloatKind::Bfloat => (8, 7),
            FloatKind::Float => (8, 23),
            FloatKind::Double => (11, 52),
            FloatKind::X86Fp80 => (15, 63),
            FloatKind::Fp128 => (15, 112),
            FloatKind::PpcFp128 => return None,
        };
        Some(Self { kind, exponent_bits, fraction_bits })
    }

    fn infinity(self) -> u128 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    /// The weight of the last bit of a denormal, as a power of two.
    fn least_exponent(self) -> i64 {
        2 - (1 << (self.exponent_bits - 1)) - i64::from(self.fraction_bits)
    }

    fn with_sign(self, negative: bool, mut magnitude: u128) -> u128 {
        if self.kind == FloatKind::X86Fp80 {
            // Unlike the IEEE formats, `x86_fp80` stores the leading bit of its significand.
            let exponent = magnitude >> 63;
            magnitude = exponent << 64 | u128::from(exponent != 0) << 63 | (magnitude % (1 << 63));
        }
        u128::from(negative) << (self.kind.bits() - 1) | magnitude
    }

    /// The same value as a double, if this format has it. A NaN keeps its payload.
    fn narrow(self, double: u64) -> Option<u128> {
        let exponent = (double >> 52 & 0x7ff) as i64;
        let fraction = double % (1 << 52);
        let dropped = 52 - self.fraction_bits;
        let magnitude = match exponent {
            0 => (fraction == 0).then_some(0)?,
            0x7ff if fraction.trailing_zeros() < dropped => return None,
            0x7ff => self.infinity() | u128::from(fraction >> dropped),
            _ => {
                let least = (exponent - 1075 + i64::from(dropped)).max(self.least_exponent());
                let shift = least - (exponent - 1075);
                let significand = fraction | 1 << 52;
                if i64::from(significand.trailing_zeros()) < shift {
                    return None;
                }
                self.pack(u128::from(significand >> shift), least)?
            }
        };
        Some(self.with_sign(double >> 63 == 1, magnitude))
    }

    /// The magnitude `significand * 2^least`, if it is finite. A leading bit carries into the
    /// exponent field, so denormals and a significand that was rounded up need no special case.
    fn pack(self, significand: u128, least: i64) -> Option<u128> {
        let exponent = (least - self.least_exponent()).min(1 << self.exponent_bits) as u128;
        Some((exponent << self.fraction_bits) + significand).filter(|&bits| bits < self.infinity())
    }

    fn number(self, text: &str) -> Option<u128> {
        let unsigned = text.trim_start_matches(['+', '-']);
        let quiet = 1 << (self.fraction_bits - 1);
        let payload = |prefix| {
            let digits = unsigned.strip_prefix(prefix)?.strip_suffix(')')?;
            u128::from_str_radix(digits, 16).ok().filter(|&payload| payload < quiet)
        };
        let magnitude = match (unsigned, self.kind) {
            ("inf", _) => self.infinity(),
            ("qnan", _) => self.infinity() | quiet,
            _ if unsigned.starts_with('n') => self.infinity() | quiet | payload("nan(0x")?,
            _ if unsigned.starts_with('s') => {
                self.infinity() | payload("snan(0x").filter(|&p| p > 0)?
            }
            _ if unsigned.starts_with("0x") => self.positional(&unsigned[2..], 16)?,
            (_, FloatKind::Double) => unsigned.parse::<f64>().ok()?.to_bits().into(),
            (_, FloatKind::Float) => {
                unsigned.parse::<f32>().ok().filter(|value| value.is_finite())?.to_bits().into()
            }
            _ => self.positional(unsigned, 10)?,
        };
        Some(self.with_sign(text.starts_with('-'), magnitude))
    }

    /// Rounds `1.5e3` (radix 10) or `1.8p3` (radix 16) to the nearest magnitude.
    fn positional(self, text: &str, radix: u32) -> Option<u128> {
        let (base, digit_weight, marks) =
            if radix == 10 { (10u32, 1, ['e', 'E']) } else { (2, 4, ['p', 'P']) };
        let (digits, exponent) = text.split_once(marks).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once('.')?;
        let value = BigUint::parse_bytes(format!("{whole}{fraction}").as_bytes(), radix)?;
        let exponent =
            i64::from(exponent.parse::<i32>().ok()?) - digit_weight * fraction.len() as i64;
        // With an exponent beyond `reach`, every value overflows or rounds to zero, so the power
        // need not grow further.
        let reach = value.bits() as i64 - self.least_exponent() + 2;
        let scale = BigUint::from(base).pow(exponent.abs().min(reach) as u32);
        if exponent < 0 { self.round(value, scale) } else { self.round(value * scale, 1u32.into()) }
    }

    /// Rounds a quotient to the nearest magnitude, ties to even.
    fn round(self, numerator: BigUint, denominator: BigUint) -> Option<u128> {
        if numerator == BigUint::ZERO {
            return Some(0);
        }
        let scaled =
            |exponent: i64| (&numerator << (-exponent).max(0), &denominator << exponent.max(0));
        let estimate = numerator.bits() as i64 - denominator.bits() as i64;
        let (top, bottom) = scaled(estimate);
        let leading = estimate - i64::from(top < bottom);
        let least = (leading - i64::from(self.fraction_bits)).max(self.least_exponent());
        let (top, bottom) = scaled(least);
        let significand = u128::try_from(&top / &bottom).ok()?;
        let up = ((top % &bottom) << 1u32).cmp(&bottom).then((significand % 2).cmp(&0)).is_gt();
        self.pack(significand + u128::from(up), least)
    }
}
