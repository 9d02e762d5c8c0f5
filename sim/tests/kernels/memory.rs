//! Compares a buffer with an `expect` line.

use amdsim_sim::{Memory, Outcome, Shade};
use half::{bf16, f16};
use sha2::{Digest, Sha256};

use crate::kernel::Kernel;

/// Checks a line whose `subject` is such as `arg0[16] f32`, and whose `text` is such as `1.5 nan`.
pub fn compare(
    kernel: &Kernel,
    outcome: &Outcome,
    subject: &str,
    text: &str,
) -> Result<(), String> {
    let (place, ty) = subject.split_once(' ').expect("a buffer and a type");
    let (buffer, index) = place.trim_end_matches(']').split_once('[').unwrap_or((place, "0"));
    let memory = &outcome.buffers[buffer_index(kernel, buffer)];
    let expected: Vec<&str> = text.split_whitespace().collect();
    if expected.is_empty() {
        return Err(format!("{subject} lists no value"));
    }
    let found: Vec<String> = if ty == "sha256" {
        let size = index.strip_prefix("..").and_then(|size| size.parse().ok());
        vec![digest(memory, size.expect("a size such as [..256]"), text.len().max(16))]
    } else {
        let start: usize = index.parse().expect("an element's index");
        let ty = ElementType::named(ty);
        expected.iter().zip(start..).map(|(token, at)| ty.describe(memory, at, token)).collect()
    };
    if found == expected {
        Ok(())
    } else {
        Err(format!("{subject} is {}, not {text}", found.join(" ")))
    }
}

/// The number of the buffer that is called `arg2` or `%out`. Names serve only in kernels whose
/// parameters are all buffers.
fn buffer_index(kernel: &Kernel, buffer: &str) -> usize {
    match buffer.strip_prefix('%') {
        Some(name) => kernel.parameters().position(|param| param == name).expect("a parameter"),
        None => buffer["arg".len()..].parse().expect("a buffer's number"),
    }
}

/// The first `digits` digits of the SHA-256 of the first `size` bytes, if those are all exact.
fn digest(memory: &Memory, size: usize, digits: usize) -> String {
    match (0..size).find(|&at| memory.shade(at) != Shade::Exact) {
        Some(at) => format!("not exact at byte {at}"),
        None => hex::encode(Sha256::digest(&memory.bytes()[..size])).chars().take(digits).collect(),
    }
}

/// How the bytes of a buffer are read.
#[derive(Clone, Copy)]
enum ElementType {
    Integer { bytes: usize },
    Float(Format),
}

impl ElementType {
    fn named(name: &str) -> Self {
        match name {
            "i8" | "u8" => Self::Integer { bytes: 1 },
            "i16" | "u16" => Self::Integer { bytes: 2 },
            "i32" | "u32" => Self::Integer { bytes: 4 },
            "i64" | "u64" => Self::Integer { bytes: 8 },
            "f16" => Self::Float(Format::Half),
            "bf16" => Self::Float(Format::Bfloat),
            "f32" => Self::Float(Format::Single),
            "f64" => Self::Float(Format::Double),
            _ => panic!("no type is called {name}"),
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::Integer { bytes } => bytes,
            Self::Float(Format::Half | Format::Bfloat) => 2,
            Self::Float(Format::Single) => 4,
            Self::Float(Format::Double) => 8,
        }
    }

    /// `token` if it describes element `index` of `memory`; else a token that does.
    fn describe(self, memory: &Memory, index: usize, token: &str) -> String {
        let span = index * self.bytes()..(index + 1) * self.bytes();
        let mut padded = [0; 8];
        padded[..self.bytes()].copy_from_slice(&memory.bytes()[span.clone()]);
        let bits = u64::from_le_bytes(padded);
        let shade = span.map(|at| memory.shade(at)).find(|&shade| shade != Shade::Exact);
        let (fits, found) = match (shade, self) {
            (Some(Shade::Poison(_)), _) => (false, "poison".to_owned()),
            (Some(Shade::Undef(_)), _) => (false, "undef".to_owned()),
            (Some(Shade::Float { range, .. }), Self::Float(format))
                if range.low <= range.high && token != "varies" =>
            {
                let fits = token.split_once("..").is_some_and(|(low, high)| {
                    format.spells(low, range.low) && format.spells(high, range.high)
                });
                (fits, format!("{:?}..{:?}", range.low, range.high))
            }
            (Some(_), _) => (false, "varies".to_owned()),
            (None, _) if token.starts_with("0x") => {
                (u64::from_str_radix(&token[2..], 16) == Ok(bits), format!("{bits:#x}"))
            }
            (None, Self::Float(format)) => {
                let value = format.value(bits);
                (format.spells(token, value), format!("{value:?}"))
            }
            (None, Self::Integer { bytes }) => {
                let spare = 64 - 8 * bytes;
                let signed = (bits << spare) as i64 >> spare;
                (token.parse() == Ok(bits), signed.to_string())
            }
        };
        if fits { token.to_owned() } else { found }
    }
}

/// A float type.
#[derive(Clone, Copy)]
enum Format {
    Half,
    Bfloat,
    Single,
    Double,
}

impl Format {
    fn value(self, bits: u64) -> f64 {
        match self {
            Self::Half => f16::from_bits(bits as u16).to_f64(),
            Self::Bfloat => bf16::from_bits(bits as u16).to_f64(),
            Self::Single => f32::from_bits(bits as u32).into(),
            Self::Double => f64::from_bits(bits),
        }
    }

    /// Whether `text`, rounded to this type, is `value`. The sign of zero counts; all NaNs are one.
    fn spells(self, text: &str, value: f64) -> bool {
        let Ok(stated) = text.parse::<f64>() else { return false };
        let rounded = match self {
            Self::Half => f16::from_f64(stated).to_f64(),
            Self::Bfloat => bf16::from_f64(stated).to_f64(),
            Self::Single => f64::from(stated as f32),
            Self::Double => stated,
        };
        rounded.to_bits() == value.to_bits() || rounded.is_nan() && value.is_nan()
    }
}
