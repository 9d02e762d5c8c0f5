//! Float formats up to 64 bits. Each converts to `f64` exactly.

use amdsim_ir::FloatKind;
use half::{bf16, f16};

/// The value of a float's bits.
pub(crate) fn to_f64(format: FloatKind, bits: u64) -> f64 {
    match format {
        FloatKind::Half => f16::from_bits(bits as u16).to_f64(),
        FloatKind::Bfloat => bf16::from_bits(bits as u16).to_f64(),
        FloatKind::Float => f64::from(f32::from_bits(bits as u32)),
        _ => f64::from_bits(bits),
    }
}
