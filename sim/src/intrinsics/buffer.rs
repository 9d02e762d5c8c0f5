//! Buffer resources.

use amdsim_gcn::{Generation, Target};

/// The resource for raw access to `size` bytes at `base`.
pub(crate) fn raw_resource(target: &Target, base: u64, size: u64) -> u128 {
    // A 32-bit data format; from gfx10 on also the range check by offset alone.
    let flags: u128 =
        if target.processor.generation >= Generation::Gfx10 { 0x3102_7000 } else { 0x2_7000 };
    flags << 96 | u128::from(size as u32) << 64 | u128::from(base)
}
