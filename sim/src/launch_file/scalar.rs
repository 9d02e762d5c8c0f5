//! Single numbers: from TOML to bits and back.

use amdsim_ir::FloatKind;
use half::{bf16, f16};
use toml::de::DeValue;

use super::syntax::{Node, Result, suggest};
use crate::number::float::to_f64;

/// An integer of up to 128 bits, or a float of up to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    Int(u32),
    Float(FloatKind),
}

/// The element types of buffers. The first name of a type is the one that is written.
const ELEMENTS: [(&str, Scalar); 12] = [
    ("i8", Scalar::Int(8)),
    ("i16", Scalar::Int(16)),
    ("i32", Scalar::Int(32)),
    ("i64", Scalar::Int(64)),
    ("f16", Scalar::Float(FloatKind::Half)),
    ("bf16", Scalar::Float(FloatKind::Bfloat)),
    ("f32", Scalar::Float(FloatKind::Float)),
    ("f64", Scalar::Float(FloatKind::Double)),
    ("u8", Scalar::Int(8)),
    ("u16", Scalar::Int(16)),
    ("u32", Scalar::Int(32)),
    ("u64", Scalar::Int(64)),
];

impl Scalar {
    /// The element type that `node` names.
    pub fn element(node: Node) -> Result<Self> {
        let name = node.string()?;
        let found = ELEMENTS.iter().find(|entry| entry.0.eq_ignore_ascii_case(name));
        found.map(|entry| entry.1).ok_or_else(|| {
            let hint = suggest("", ELEMENTS.map(|entry| entry.0));
            node.problem(format!("unknown element type `{name}`{hint}"))
        })
    }

    pub fn name(self) -> String {
        match ELEMENTS.iter().find(|entry| entry.1 == self) {
            Some(entry) => entry.0.to_owned(),
            None => format!("i{}", self.bits()),
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Int(bits) => bits,
            Self::Float(kind) => kind.bits(),
        }
    }

    pub fn bytes(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    fn mask(self) -> u128 {
        u128::MAX >> (128 - self.bits())
    }

    /// The element at `index` of `fill = "iota"`.
    pub fn iota(self, index: usize) -> u128 {
        match self {
            Self::Int(_) => index as u128 & self.mask(),
            Self::Float(kind) => round(kind, index as f64).into(),
        }
    }

    /// The bits of the number that `node` gives.
    pub fn read(self, node: Node) -> Result<u128> {
        let bits = match (self, node.value()) {
            (Self::Int(1), DeValue::Boolean(truth)) => Some(u128::from(*truth)),
            (Self::Int(_), _) => self.read_integer(node),
            (Self::Float(kind), DeValue::Float(number)) => parse_float(kind, number.as_str()),
            (Self::Float(kind), DeValue::Integer(number)) if number.radix() == 10 => {
                parse_float(kind, number.as_str())
            }
            (Self::Float(kind), DeValue::String(text)) if !text.starts_with("0x") => {
                parse_float(kind, text)
            }
            (Self::Float(_), _) => self.read_integer(node),
        };
        bits.ok_or_else(|| {
            let what = if matches!(self, Self::Int(_)) { "a whole number" } else { "a number" };
            node.expected(&format!("{what} that fits {}", self.name()))
        })
    }

    /// An integer in the signed or the unsigned range.
    fn read_integer(self, node: Node) -> Option<u128> {
        match node.integer()? {
            (false, number) => (number <= self.mask()).then_some(number),
            (true, magnitude) => {
                (magnitude <= self.mask() / 2 + 1).then(|| magnitude.wrapping_neg() & self.mask())
            }
        }
    }

    /// TOML that [`read`](Self::read) takes back to `bits`.
    pub fn spell(self, bits: u128) -> String {
        let quoted = || format!("\"{bits:#x}\"");
        match self {
            Self::Int(1) => (bits == 1).to_string(),
            Self::Int(width) => {
                let signed = (bits << (128 - width)) as i128 >> (128 - width);
                i64::try_from(signed).map_or_else(|_| quoted(), |number| number.to_string())
            }
            Self::Float(kind) => {
                let value = to_f64(kind, bits as u64);
                let text = match kind {
                    _ if value.is_nan() => "nan".to_owned(),
                    FloatKind::Double => format!("{value:?}"),
                    _ => format!("{:?}", value as f32),
                };
                if parse_float(kind, &text) == Some(bits) { text } else { quoted() }
            }
        }
    }
}

fn round(kind: FloatKind, value: f64) -> u64 {
    match kind {
        FloatKind::Half => f16::from_f64(value).to_bits().into(),
        FloatKind::Bfloat => bf16::from_f64(value).to_bits().into(),
        FloatKind::Float => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// `None` for a finite number that the format cannot hold.
fn parse_float(kind: FloatKind, text: &str) -> Option<u128> {
    let bits = match kind {
        // Going through `f64` would round twice.
        FloatKind::Float => text.parse::<f32>().ok()?.to_bits().into(),
        _ => round(kind, text.parse().ok()?),
    };
    let overflows = to_f64(kind, bits).is_infinite() && text.contains(|c: char| c.is_ascii_digit());
    (!overflows).then_some(bits.into())
}
