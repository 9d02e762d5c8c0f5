//! Floats of the formats that kernels use, as bit patterns.

use amdsim_ir::FloatKind;
use half::{bf16, f16};

/// The nearest float to `value`. Wider formats than `double` get its bits.
pub(crate) fn encode(format: FloatKind, value: f64) -> u64 {
    match format {
        FloatKind::Half => f16::from_f64(value).to_bits().into(),
        FloatKind::Bfloat => bf16::from_f64(value).to_bits().into(),
        FloatKind::Float => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// The value of the float with these bits.
pub(crate) fn decode(format: FloatKind, bits: u64) -> f64 {
    match format {
        FloatKind::Half => f16::from_bits(bits as u16).to_f64(),
        FloatKind::Bfloat => bf16::from_bits(bits as u16).to_f64(),
        FloatKind::Float => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}

/// Whether two numbers share the first half of their significant bits.
pub(crate) fn are_close(format: FloatKind, a: u64, b: u64) -> bool {
    let [a, b] = [a, b].map(|bits| decode(format, bits));
    let last_place = decode(format, encode(format, 1.0) + 1) - 1.0;
    a == b || a.is_nan() && b.is_nan() || (a - b).abs() <= last_place.sqrt() * a.abs().min(b.abs())
}

/// The little-endian number in `len` bytes from `start`, if they are there; `len` is at most 8.
pub(crate) fn read(bytes: &[u8], start: usize, len: usize) -> Option<u64> {
    let mut word = [0; 8];
    word[..len].copy_from_slice(bytes.get(start..start + len)?);
    Some(u64::from_le_bytes(word))
}

/// The usual format with this many bits.
pub(crate) fn of_width(bits: u32) -> Option<FloatKind> {
    [FloatKind::Half, FloatKind::Float, FloatKind::Double]
        .into_iter()
        .find(|each| each.bits() == bits)
}
